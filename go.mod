module github.com/batchc/batchc

go 1.26.0

require (
	github.com/RoaringBitmap/roaring v1.9.4 // indirect
	github.com/apache/arrow/go/v17 v17.0.0 // indirect
	github.com/bits-and-blooms/bitset v1.12.0 // indirect
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/mschoch/smat v0.2.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)
