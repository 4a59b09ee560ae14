module github.com/batchc/batchc

go 1.26.0

require (
	github.com/RoaringBitmap/roaring v1.9.4
	github.com/cespare/xxhash/v2 v2.3.0
	golang.org/x/sys v0.51.0
)

require (
	github.com/bits-and-blooms/bitset v1.12.0 // indirect
	github.com/mschoch/smat v0.2.0 // indirect
	github.com/stretchr/testify v1.9.0 // indirect
	github.com/vmihailenco/msgpack/v5 v5.4.1 // indirect
	github.com/vmihailenco/tagparser/v2 v2.0.0 // indirect
)
