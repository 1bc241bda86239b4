package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"
)

// A testCase is a scalar and the base-field coordinates of a point, in endomul's order.
type testCase struct {
	scalar *big.Int
	point  []*big.Int
}

// readCases reads one or more lines `K POINT`.
func readCases(input io.Reader) ([]testCase, error) {
	var cases []testCase
	lines := bufio.NewScanner(input)
	for lines.Scan() {
		scalar, point, _ := strings.Cut(lines.Text(), " ")
		var numbers []*big.Int
		for text := range strings.SplitSeq(scalar+","+point, ",") {
			number, ok := new(big.Int).SetString(text, 0)
			if !ok {
				return nil, fmt.Errorf("line %d: expected `K POINT` in 0x hex", len(cases)+1)
			}
			numbers = append(numbers, number)
		}
		cases = append(cases, testCase{numbers[0], numbers[1:]})
	}
	if len(cases) == 0 {
		return nil, errors.New("expected lines `K POINT` on standard input")
	}
	return cases, lines.Err()
}
