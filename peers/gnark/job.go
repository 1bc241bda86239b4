package main

import (
	"fmt"
	"math/big"
	"strings"
)

// A job is one library call, with its inputs already in the library's own types.
type job struct {
	// inputs is the number of calls that cover all cases, and width the results of each.
	inputs, width int
	// call makes the call on one input, and written returns its results as endomul writes them.
	call    func(input int)
	written func() []string
	next    int
}

// results makes the call on every input.
func (j *job) results() []string {
	var results []string
	for input := range j.inputs {
		j.call(input)
		results = append(results, j.written()...)
	}
	return results
}

// run makes count calls, going on round the inputs from where the last batch stopped.
func (j *job) run(count int) {
	for range count {
		j.call(j.next)
		j.next = (j.next + 1) % j.inputs
	}
}

// An element is a pointer to an element of a prime field.
type element[E any] interface {
	SetBigInt(*big.Int) E
	BigInt(*big.Int) *big.Int
}

// A model lists the coordinates of an affine point.
type model[P any, E element[E]] func(*P) []E

func (parts model[P, E]) points(cases []testCase) []P {
	points := make([]P, len(cases))
	for i, c := range cases {
		for k, part := range parts(&points[i]) {
			part.SetBigInt(c.point[k])
		}
	}
	return points
}

func (parts model[P, E]) write(points ...P) []string {
	var lines []string
	for i := range points {
		var texts []string
		for _, part := range parts(&points[i]) {
			texts = append(texts, fmt.Sprintf("%#x", part.BigInt(new(big.Int))))
		}
		lines = append(lines, strings.Join(texts, ","))
	}
	return lines
}

// single makes a job whose calls each give one point.
func (parts model[P, E]) single(inputs int, call func(result *P, input int)) *job {
	var result P
	return &job{
		inputs:  inputs,
		width:   1,
		call:    func(input int) { call(&result, input) },
		written: func() []string { return parts.write(result) },
	}
}
