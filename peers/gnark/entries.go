package main

import (
	"bytes"
	"math/big"

	bls377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls377fp "github.com/consensys/gnark-crypto/ecc/bls12-377/fp"
	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/bandersnatch"
	blsfp "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfp "github.com/consensys/gnark-crypto/ecc/bn254/fp"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	bw6fp "github.com/consensys/gnark-crypto/ecc/bw6-761/fp"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"
	secpfp "github.com/consensys/gnark-crypto/ecc/secp256k1/fp"
)

// An entry is the call for one operation on one curve; both go by endomul's names.
type entry struct {
	curve, op, call string
	prepare         preparer
}

var (
	secp = model[secp256k1.G1Affine, *secpfp.Element](func(p *secp256k1.G1Affine) []*secpfp.Element {
		return []*secpfp.Element{&p.X, &p.Y}
	})
	bnG1 = model[bn254.G1Affine, *bnfp.Element](func(p *bn254.G1Affine) []*bnfp.Element {
		return []*bnfp.Element{&p.X, &p.Y}
	})
	bnG2 = model[bn254.G2Affine, *bnfp.Element](func(p *bn254.G2Affine) []*bnfp.Element {
		return []*bnfp.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
	})
	blsG1 = model[bls.G1Affine, *blsfp.Element](func(p *bls.G1Affine) []*blsfp.Element {
		return []*blsfp.Element{&p.X, &p.Y}
	})
	blsG2 = model[bls.G2Affine, *blsfp.Element](func(p *bls.G2Affine) []*blsfp.Element {
		return []*blsfp.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
	})
	bls377G2 = model[bls377.G2Affine, *bls377fp.Element](func(p *bls377.G2Affine) []*bls377fp.Element {
		return []*bls377fp.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
	})
	bw6G1 = model[bw6.G1Affine, *bw6fp.Element](func(p *bw6.G1Affine) []*bw6fp.Element {
		return []*bw6fp.Element{&p.X, &p.Y}
	})
	snatch = model[bandersnatch.PointAffine, *blsfr.Element](func(p *bandersnatch.PointAffine) []*blsfr.Element {
		return []*blsfr.Element{&p.X, &p.Y}
	})
)

var entries = []entry{
	{"secp256k1", "mul", "ScalarMultiplication", secp.mul((*secp256k1.G1Affine).ScalarMultiplication)},
	{"bn254-g1", "mul", "ScalarMultiplication", bnG1.mul((*bn254.G1Affine).ScalarMultiplication)},
	{"bn254-g2", "mul", "ScalarMultiplication", bnG2.mul((*bn254.G2Affine).ScalarMultiplication)},
	{"bls12-381-g1", "mul", "ScalarMultiplication", blsG1.mul((*bls.G1Affine).ScalarMultiplication)},
	{"bls12-381-g2", "mul", "ScalarMultiplication", blsG2.mul((*bls.G2Affine).ScalarMultiplication)},
	{"bls12-377-g2", "mul", "ScalarMultiplication", bls377G2.mul((*bls377.G2Affine).ScalarMultiplication)},
	{"bw6-761-g1", "mul", "ScalarMultiplication", bw6G1.mul((*bw6.G1Affine).ScalarMultiplication)},
	{"bandersnatch", "mul", "PointExtended.ScalarMultiplication", snatch.mul(mulBandersnatch)},

	{"bn254-g1", "mul_batch", "ScalarMultiplication, BatchJacobianToAffineG1", mulBatch(
		bnG1, (*bn254.G1Jac).FromAffine, (*bn254.G1Jac).ScalarMultiplication, bn254.BatchJacobianToAffineG1,
	)},
	{"bw6-761-g1", "mul_batch", "ScalarMultiplication, BatchJacobianToAffineG1", mulBatch(
		bw6G1, (*bw6.G1Jac).FromAffine, (*bw6.G1Jac).ScalarMultiplication, bw6.BatchJacobianToAffineG1,
	)},
	{"bn254-g1", "mul_base", "ScalarMultiplicationBase", bnG1.mulBase((*bn254.G1Affine).ScalarMultiplicationBase)},
	{"bls12-381-g1", "mul_base", "ScalarMultiplicationBase", blsG1.mulBase((*bls.G1Affine).ScalarMultiplicationBase)},
	{"bls12-381-g1", "mul_double", "JointScalarMultiplicationBase", blsG1.mulDouble(
		func(sum, point *bls.G1Affine, a, b *big.Int) {
			sum.FromJacobian(new(bls.G1Jac).JointScalarMultiplicationBase(point, a, b))
		},
	)},
	{"bls12-381-g1", "decode", "SetBytes", blsG1.decode(
		func(p *bls.G1Affine) []byte { encoded := p.Bytes(); return encoded[:] }, (*bls.G1Affine).SetBytes,
	)},
	{"bls12-381-g1", "decode_batch", "Decoder.Decode, IsInSubGroupBatchG1", decodeBatch},
	{"bn254-g1", "hash", "HashToG1", bnG1.hash(bn254.HashToG1)},
	{"bls12-381-g1", "hash", "HashToG1", blsG1.hash(bls.HashToG1)},
	{"bls12-381-g2", "hash", "HashToG2", blsG2.hash(bls.HashToG2)},
	{"bn254-g1", "msm", "MultiExp", msm(bnG1, (*bnfr.Element).SetBigInt, (*bn254.G1Affine).MultiExp)},
	{"bls12-381-g1", "msm", "MultiExp", msm(blsG1, (*blsfr.Element).SetBigInt, (*bls.G1Affine).MultiExp)},
}

// mulBandersnatch goes through extended coordinates: the affine call skips the endomorphism.
func mulBandersnatch(product, point *bandersnatch.PointAffine, scalar *big.Int) *bandersnatch.PointAffine {
	var extended bandersnatch.PointExtended
	extended.FromAffine(point)
	return product.FromExtended(extended.ScalarMultiplication(&extended, scalar))
}

// decodeBatch tests the subgroup by 64 random sums, so it passes a bad point with a chance of 2^-64.
func decodeBatch(cases []testCase) *job {
	var encoded bytes.Buffer
	must(0, bls.NewEncoder(&encoded).Encode(blsG1.points(cases)))
	var points []bls.G1Affine
	call := func(int) {
		must(0, bls.NewDecoder(bytes.NewReader(encoded.Bytes()), bls.NoSubgroupChecks()).Decode(&points))
		if !bls.IsInSubGroupBatchG1(points) {
			panic("gnark-crypto refused a point")
		}
	}
	written := func() []string { return blsG1.write(points...) }
	return &job{inputs: 1, width: len(cases), call: call, written: written}
}
