package main

import (
	"fmt"
	"regexp"
)

// x86 writes kernels for one width of vector. In its instructions V0 stands for Y0 or Z0.
type x86 struct {
	*listing
	suffix, register string
	bytes            int
}

var anyVector = regexp.MustCompile(`\bV(\d+)`)

func (x x86) ops(format string, args ...any) {
	x.op("%s", anyVector.ReplaceAllString(fmt.Sprintf(format, args...), x.register+"$1"))
}

func (x x86) wide() bool { return x.register == "Z" }

func x86Kernels(l *listing) {
	avx512, avx2 := x86{l, "AVX512", "Z", 64}, x86{l, "AVX2", "Y", 32}
	avx512.vnniTile()
	for _, x := range []x86{avx512, avx2} {
		x.int8Tile()
		x.floatTile()
		x.quantize()
		x.addNorm()
		x.gelu()
		x.softmax()
	}
}

// rowOfA addresses six rows that start at SI and R8, and lie CX bytes apart.
var rowOfA = [rows]string{"(SI)", "(SI)(CX*1)", "(SI)(CX*2)", "(R8)", "(R8)(CX*1)", "(R8)(CX*2)"}

func (x x86) pointAtRows(field string) {
	x.ops("MOVQ %s(AX), SI; LEAQ (SI)(CX*2), R8; ADDQ CX, R8", field)
}

// storeSums scales a tile's sums, which are so many vectors a row. BX is their offset in bytes.
func (x x86) storeSums(vectors int) {
	scale := rows * vectors
	x.ops("MOVQ int8Tile_out(AX), DI; MOVQ int8Tile_rowScale(AX), SI")
	x.ops("MOVQ int8Tile_columnScale(AX), R8; MOVQ int8Tile_bias(AX), R9")
	for r := range rows {
		x.ops("VBROADCASTSS %d(SI), V%d", 4*r, scale)
		for v := range vectors {
			x.ops("VCVTDQ2PS V%[1]d, V%[1]d; VMULPS V%[2]d, V%[1]d, V%[1]d; VMULPS %[3]d(R8)(BX*1), V%[1]d, V%[1]d;"+
				"VADDPS %[3]d(R9)(BX*1), V%[1]d, V%[1]d; VMOVUPS V%[1]d, %[3]d(DI)(BX*1)", r*vectors+v, scale,
				v*x.bytes)
		}
		x.ops("ADDQ int8Tile_outStride(AX), DI")
	}
}

// vnniTile keeps all 6 by 64 sums in registers. While it works through one panel
// it fetches a quarter of another, since the weights are too many to stay in the cache.
func (x x86) vnniTile() {
	x.function("int8TileVNNI", 8)
	x.ops("MOVQ t+0(FP), AX; MOVQ int8Tile_depth(AX), CX; MOVQ int8Tile_panel(AX), DI; MOVQ int8Tile_start(AX), DX")
	x.ops("MOVQ int8Tile_upcoming(AX), R10")
	x.pointAtRows("int8Tile_activations")
	for sum := range 4 * rows {
		x.ops("VMOVDQU32 %d(DX), V%d", sum%4*64, sum)
	}
	x.ops("MOVQ CX, DX; loop:")
	for v := range 4 {
		x.ops("VMOVDQU32 %d(DI), V%d", 64*v, 24+v)
	}
	x.ops("PREFETCHT1 (R10); ADDQ $64, R10")
	for r := range rows {
		x.ops("VPBROADCASTD %s, V%d", rowOfA[r], 28+r%4)
		for v := range 4 {
			x.ops("VPDPBUSD V%d, V%d, V%d", 24+v, 28+r%4, 4*r+v)
		}
	}
	x.ops("ADDQ $256, DI; ADDQ $4, SI; ADDQ $4, R8; SUBQ $4, DX; JNZ loop; XORQ BX, BX")
	x.storeSums(4)
	x.ops("VZEROUPPER; RET")
}

// int8Tile works on one strip of the panel at a time, which is one vector wide. It takes eight inputs in each round,
// and adds four products in 16 bits before it widens them. NewMatrix keeps the weights small enough for that.
func (x x86) int8Tile() {
	x.function("int8Tile"+x.suffix, 8)
	x.ops("MOVQ t+0(FP), AX; MOVQ int8Tile_depth(AX), CX; XORQ BX, BX")
	x.ops("MOVQ int8Tile_panel(AX), R11; MOVQ int8Tile_upcoming(AX), R10")
	x.ops("MOVL $0x00010001, DX; VMOVD DX, X15; VPBROADCASTD X15, V15; columns:; MOVQ int8Tile_start(AX), DX")
	x.pointAtRows("int8Tile_activations")
	for r := range rows {
		x.ops("VMOVUPS (DX)(BX*1), V%d", r)
	}
	x.ops("MOVQ CX, DX; loop:; VMOVUPS (R11), V12; VMOVUPS %d(R11), V13; PREFETCHT1 (R10)", x.bytes)
	for r := range rows {
		first := rows + 2*(r%3)
		x.ops("VPBROADCASTD %[1]s, V%[2]d; VPBROADCASTD 4%[1]s, V%[3]d", rowOfA[r], first, first+1)
		x.ops("VPMADDUBSW V12, V%[1]d, V%[1]d; VPMADDUBSW V13, V%[2]d, V%[2]d; VPADDW V%[2]d, V%[1]d, V%[1]d", first, first+1)
		x.ops("VPMADDWD V15, V%[1]d, V%[1]d; VPADDD V%[1]d, V%[2]d, V%[2]d", first, r)
	}
	x.ops("ADDQ $%d, R11; ADDQ $%d, R10; ADDQ $8, SI; ADDQ $8, R8; SUBQ $8, DX; JNZ loop", 2*x.bytes, x.bytes/2)
	x.storeSums(1)
	x.ops("ADDQ $%d, BX; CMPQ BX, $256; JB columns; VZEROUPPER; RET", x.bytes)
}

func (x x86) floatTile() {
	x.function("floatTile"+x.suffix, 8)
	x.ops("MOVQ t+0(FP), AX; MOVQ floatTile_aStride(AX), CX; MOVQ floatTile_bStride(AX), R9")
	x.ops("MOVQ floatTile_columns(AX), R10; SHLQ $2, R10; XORQ BX, BX; columns:")
	x.pointAtRows("floatTile_a")
	for sum := range 2 * rows {
		x.ops("VXORPS V%[1]d, V%[1]d, V%[1]d", sum)
	}
	x.ops("MOVQ floatTile_b(AX), DI; ADDQ BX, DI; MOVQ floatTile_depth(AX), DX; loop:")
	x.ops("VMOVUPS (DI), V12; VMOVUPS %d(DI), V13", x.bytes)
	for r := range rows {
		x.ops("VBROADCASTSS %s, V%[2]d; VFMADD231PS V12, V%[2]d, V%[3]d; VFMADD231PS V13, V%[2]d, V%[4]d", rowOfA[r], 14+r%2,
			2*r, 2*r+1)
	}
	x.ops("ADDQ R9, DI; ADDQ $4, SI; ADDQ $4, R8; DECQ DX; JNZ loop; MOVQ floatTile_out(AX), DI")
	for r := range rows {
		x.ops("VMOVUPS V%d, (DI)(BX*1); VMOVUPS V%d, %d(DI)(BX*1); ADDQ floatTile_outStride(AX), DI", 2*r, 2*r+1, x.bytes)
	}
	x.ops("ADDQ $%d, BX; CMPQ BX, R10; JB columns; VZEROUPPER; RET", 2*x.bytes)
}
