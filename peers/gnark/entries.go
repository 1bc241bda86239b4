package main

import (
	"math/big"

	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/bandersnatch"
	blsfp "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfp "github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"
	secpfp "github.com/consensys/gnark-crypto/ecc/secp256k1/fp"
)

// An entry is the call for one operation on one curve; both go by endomul's names.
type entry struct {
	curve, op, call string
	prepare         func([]testCase) job
}

var entries = []entry{
	{"secp256k1", "mul", "ScalarMultiplication", multiplying(
		(*secp256k1.G1Affine).ScalarMultiplication,
		func(p *secp256k1.G1Affine) []*secpfp.Element { return []*secpfp.Element{&p.X, &p.Y} },
	)},
	{"bn254-g1", "mul", "ScalarMultiplication", multiplying(
		(*bn254.G1Affine).ScalarMultiplication,
		func(p *bn254.G1Affine) []*bnfp.Element { return []*bnfp.Element{&p.X, &p.Y} },
	)},
	{"bn254-g2", "mul", "ScalarMultiplication", multiplying(
		(*bn254.G2Affine).ScalarMultiplication,
		func(p *bn254.G2Affine) []*bnfp.Element {
			return []*bnfp.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
		},
	)},
	{"bls12-381-g1", "mul", "ScalarMultiplication", multiplying(
		(*bls.G1Affine).ScalarMultiplication,
		func(p *bls.G1Affine) []*blsfp.Element { return []*blsfp.Element{&p.X, &p.Y} },
	)},
	{"bls12-381-g2", "mul", "ScalarMultiplication", multiplying(
		(*bls.G2Affine).ScalarMultiplication,
		func(p *bls.G2Affine) []*blsfp.Element {
			return []*blsfp.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
		},
	)},
	{"bandersnatch", "mul", "PointExtended.ScalarMultiplication", multiplying(
		mulBandersnatch,
		func(p *bandersnatch.PointAffine) []*blsfr.Element { return []*blsfr.Element{&p.X, &p.Y} },
	)},
}

// mulBandersnatch goes through extended coordinates: the affine call skips the endomorphism.
func mulBandersnatch(product, point *bandersnatch.PointAffine, scalar *big.Int) *bandersnatch.PointAffine {
	var extended bandersnatch.PointExtended
	extended.FromAffine(point)
	return product.FromExtended(extended.ScalarMultiplication(&extended, scalar))
}
