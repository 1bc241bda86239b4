module endomul/peers/gnark

go 1.26.8

require (
	github.com/consensys/gnark-crypto v0.22.0
	golang.org/x/sys v0.48.0
)

require github.com/bits-and-blooms/bitset v1.25.0 // indirect
