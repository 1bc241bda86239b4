package main

import (
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
)

// A preparer turns the cases into the job of one operation.
type preparer func([]testCase) *job

// chunk is the number of points in one call of a batch, as in ../src/job.rs.
const chunk = 512

func (parts model[P, E]) mul(mul func(product, point *P, scalar *big.Int) *P) preparer {
	return func(cases []testCase) *job {
		points := parts.points(cases)
		return parts.single(len(cases), func(p *P, i int) { mul(p, &points[i], cases[i].scalar) })
	}
}

func (parts model[P, E]) mulBase(mul func(product *P, scalar *big.Int) *P) preparer {
	return func(cases []testCase) *job {
		return parts.single(len(cases), func(p *P, i int) { mul(p, cases[i].scalar) })
	}
}

// mulDouble takes b and P of aG + bP from one case, and a from the next.
func (parts model[P, E]) mulDouble(mul func(sum, point *P, a, b *big.Int)) preparer {
	return func(cases []testCase) *job {
		points := parts.points(cases)
		return parts.single(len(cases)-1, func(p *P, i int) {
			mul(p, &points[i], cases[i+1].scalar, cases[i].scalar)
		})
	}
}

func (parts model[P, E]) decode(encode func(*P) []byte, decode func(*P, []byte) (int, error)) preparer {
	return func(cases []testCase) *job {
		var encodings [][]byte
		for _, point := range parts.points(cases) {
			encodings = append(encodings, encode(&point))
		}
		return parts.single(len(cases), func(p *P, i int) { must(decode(p, encodings[i])) })
	}
}

// hash takes the 32 bytes of each scalar as a message.
func (parts model[P, E]) hash(hash func(message, dst []byte) (P, error)) preparer {
	return func(cases []testCase) *job {
		messages, dst := make([][]byte, len(cases)), []byte("endomul-bench")
		for i, c := range cases {
			messages[i] = c.scalar.FillBytes(make([]byte, 32))
		}
		return parts.single(len(cases), func(p *P, i int) {
			point, err := hash(messages[i], dst)
			must(point, err)
			*p = point
		})
	}
}

// mulBatch multiplies every point by the first case's scalar, in Jacobian coordinates J.
func mulBatch[P, J any, E element[E]](
	parts model[P, E],
	lift func(*J, *P) *J,
	mul func(product, point *J, scalar *big.Int) *J,
	normalize func([]J) []P,
) preparer {
	return func(cases []testCase) *job {
		points, width := parts.points(cases), min(len(cases), chunk)
		products := make([]J, width)
		var affine []P
		call := func(input int) {
			for i := range products {
				mul(&products[i], lift(&products[i], &points[input*width+i]), cases[0].scalar)
			}
			affine = normalize(products)
		}
		written := func() []string { return parts.write(affine...) }
		return &job{inputs: len(cases) / width, width: width, call: call, written: written}
	}
}

func msm[P, K any, E element[E]](
	parts model[P, E],
	setScalar func(*K, *big.Int) *K,
	multiExp func(*P, []P, []K, ecc.MultiExpConfig) (*P, error),
) preparer {
	return func(cases []testCase) *job {
		points, scalars := parts.points(cases), make([]K, len(cases))
		for i, c := range cases {
			setScalar(&scalars[i], c.scalar)
		}
		return parts.single(1, func(sum *P, _ int) {
			must(multiExp(sum, points, scalars, ecc.MultiExpConfig{NbTasks: 1}))
		})
	}
}

// must stops on an error that valid cases cannot cause.
func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}
