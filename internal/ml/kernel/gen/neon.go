package main

// Go's assembler lacks these instructions, so they are written as words.
var neonOpcodes = map[string]int{
	"SDOT": 0x4e809400, "SMULL": 0x0e20c000, "SMULL2": 0x4e20c000, "SADALP": 0x4e606800,
	"ADDP": 0x4ea0bc00, "SCVTF": 0x4e21d800, "FMUL": 0x6e20dc00, "FADD": 0x4e20d400,
}

// neon writes kernels in which R0 is the tile, R1 to R6 are its rows, and R7 an offset in bytes.
type neon struct{ *listing }

func (n neon) word(name string, destination, first, second int) {
	n.op("WORD $%#08x // %s V%d", neonOpcodes[name]|second<<16|first<<5|destination, name, destination)
}

func neonKernels(l *listing) {
	n := neon{l}
	n.int8Tile("int8TileDot", 4, func(sum, weights, activations int) { n.word("SDOT", sum, weights, activations) })
	// Without SDOT, each column has two partial sums, which are added at the end.
	n.int8Tile("int8TileNEON", 2, func(sum, weights, activations int) {
		n.word("SMULL", 30, weights, activations)
		n.word("SMULL2", 31, weights, activations)
		n.word("SADALP", sum, 30, 0)
		n.word("SADALP", sum+1, 31, 0)
	})
	n.floatTile()
}

// startColumns clears the sums, V0 to V23, and points at the rows.
func (n neon) startColumns(data, stride string) {
	n.op("MOVD t+0(FP), R0; MOVD ZR, R7; columns:; MOVD %s(R0), R1; MOVD %s(R0), R8", data, stride)
	for r := 1; r < rows; r++ {
		n.op("ADD R8, R%d, R%d", r, r+1)
	}
	for sum := range 4 * rows {
		n.op("VEOR V%[1]d.B16, V%[1]d.B16, V%[1]d.B16", sum)
	}
}

// int8Tile works on so many vectors of weights at a time, each of four columns.
func (n neon) int8Tile(name string, vectors int, accumulate func(sum, weights, activations int)) {
	sumsEach := 4 / vectors
	n.function(name, 8)
	n.startColumns("int8Tile_activations", "int8Tile_depth")
	n.op("MOVD int8Tile_panel(R0), R9; ADD R7, R9; loop:; VLD1 (R9), [V24.B16, V25.B16%s]; ADD $256, R9",
		map[int]string{4: ", V26.B16, V27.B16"}[vectors])
	for r := range rows {
		n.op("VLD1R.P 4(R%d), [V%d.S4]", r+1, 28+r%2)
		for v := range vectors {
			accumulate(4*r+v*sumsEach, 24+v, 28+r%2)
		}
	}
	n.op("SUBS $4, R8; BNE loop; MOVD int8Tile_out(R0), R1; MOVD int8Tile_outStride(R0), R2")
	n.op("MOVD int8Tile_rowScale(R0), R3; MOVD int8Tile_columnScale(R0), R4; MOVD int8Tile_bias(R0), R5")
	n.op("ADD R7, R1; ADD R7, R4; ADD R7, R5")
	for r := range rows {
		n.op("VLD1R.P 4(R3), [V28.S4]")
		for v := range vectors {
			sum := 4*r + v*sumsEach
			if sumsEach == 2 {
				n.word("ADDP", sum, sum, sum+1)
			}
			n.op("FMOVQ %[1]d(R4), F29; FMOVQ %[1]d(R5), F30", 16*v)
			n.word("SCVTF", sum, sum, 0)
			n.word("FMUL", sum, sum, 28)
			n.word("FMUL", sum, sum, 29)
			n.word("FADD", sum, sum, 30)
			n.op("FMOVQ F%d, %d(R1)", sum, 16*v)
		}
		n.op("ADD R2, R1")
	}
	n.op("ADD $%d, R7; CMP $256, R7; BLO columns; RET", 16*vectors)
}

func (n neon) floatTile() {
	n.function("floatTileNEON", 8)
	n.startColumns("floatTile_a", "floatTile_aStride")
	n.op("MOVD floatTile_b(R0), R9; ADD R7, R9; MOVD floatTile_bStride(R0), R10; MOVD floatTile_depth(R0), R8")
	n.op("loop:; VLD1 (R9), [V24.S4, V25.S4, V26.S4, V27.S4]; ADD R10, R9")
	for r := range rows {
		n.op("VLD1R.P 4(R%d), [V%d.S4]", r+1, 28+r%4)
		for v := range 4 {
			n.op("VFMLA V%d.S4, V%d.S4, V%d.S4", 24+v, 28+r%4, 4*r+v)
		}
	}
	n.op("SUBS $1, R8; BNE loop; MOVD floatTile_out(R0), R1; MOVD floatTile_outStride(R0), R2; ADD R7, R1")
	for r := range rows {
		n.op("VST1 [V%d.S4, V%d.S4, V%d.S4, V%d.S4], (R1); ADD R2, R1", 4*r, 4*r+1, 4*r+2, 4*r+3)
	}
	n.op("ADD $64, R7; MOVD floatTile_columns(R0), R8; CMP R8<<2, R7; BLO columns; RET")
}
