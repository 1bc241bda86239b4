package main

import (
	"fmt"
	"math/big"
	"strings"
)

// A job is one library call, with its inputs already in the library's own types.
type job interface {
	// results makes the call on every input and returns the results as endomul writes them.
	results() []string
	// run makes count calls, going on round the inputs from where the last batch stopped.
	run(count int)
}

// An element is a pointer to an element of a prime field.
type element[E any] interface {
	SetBigInt(*big.Int) E
	BigInt(*big.Int) *big.Int
}

type mulJob[P any, E element[E]] struct {
	mul     func(product, point *P, scalar *big.Int) *P
	parts   func(*P) []E
	points  []P
	scalars []*big.Int
	product P
	next    int
}

// multiplying makes jobs that call mul once per case; parts lists a point's coordinates.
func multiplying[P any, E element[E]](
	mul func(product, point *P, scalar *big.Int) *P,
	parts func(*P) []E,
) func([]testCase) job {
	return func(cases []testCase) job {
		j := &mulJob[P, E]{mul: mul, parts: parts, points: make([]P, len(cases))}
		for i, c := range cases {
			for k, part := range parts(&j.points[i]) {
				part.SetBigInt(c.point[k])
			}
			j.scalars = append(j.scalars, c.scalar)
		}
		return j
	}
}

func (j *mulJob[P, E]) results() []string {
	var results []string
	for i := range j.points {
		var texts []string
		for _, part := range j.parts(j.mul(&j.product, &j.points[i], j.scalars[i])) {
			texts = append(texts, fmt.Sprintf("%#x", part.BigInt(new(big.Int))))
		}
		results = append(results, strings.Join(texts, ","))
	}
	return results
}

func (j *mulJob[P, E]) run(count int) {
	for range count {
		j.mul(&j.product, &j.points[j.next], j.scalars[j.next])
		j.next = (j.next + 1) % len(j.points)
	}
}
