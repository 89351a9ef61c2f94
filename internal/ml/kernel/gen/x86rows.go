package main

import "math"

// These kernels work along one row, which starts at DI and has CX bytes.

func (x x86) constant(value float64, register int) {
	x.ops("MOVL $%#x, DX; VMOVD DX, X%[2]d; VBROADCASTSS X%[2]d, V%[2]d", math.Float32bits(float32(value)), register)
}

func (x x86) startRow(argument string) {
	x.ops("MOVQ %[1]s_base+0(FP), DI; MOVQ %[1]s_len+8(FP), CX; SHLQ $2, CX", argument)
}

// along repeats body for each vector of the row, whose offset is BX.
func (x x86) along(label string, body func()) {
	x.ops("XORQ BX, BX; %s:", label)
	body()
	x.ops("ADDQ $%d, BX; CMPQ BX, CX; JB %s", x.bytes, label)
}

// reduce folds V0 into its first lane. It uses V1.
func (x x86) reduce(op string) {
	if x.wide() {
		x.ops("VEXTRACTF64X4 $1, Z0, Y1; %s Y1, Y0, Y0", op)
	}
	x.ops("VEXTRACTF128 $1, Y0, X1; %[1]s X1, X0, X0; VPERMILPS $0x4e, X0, X1; %[1]s X1, X0, X0;"+
		"VPERMILPS $0xb1, X0, X1; %[1]s X1, X0, X0", op)
}

func (x x86) quantize() {
	x.function("quantize"+x.suffix, 60)
	x.startRow("dst")
	x.ops("MOVQ src_base+24(FP), SI; MOVL $0x7fffffff, DX; VMOVD DX, X2; VBROADCASTSS X2, V2")
	x.constant(1e-20, 0)
	x.along("largest", func() { x.ops("VANDPS (SI)(BX*1), V2, V1; VMAXPS V1, V0, V0") })
	x.reduce("VMAXPS")
	x.constant(127, 3)
	x.ops("VDIVSS X3, X0, X1; VMOVSS X1, scale+56(FP); VDIVSS X0, X3, X3; VBROADCASTSS X3, V3")
	x.ops("MOVL flip+48(FP), DX; VMOVD DX, X4; VBROADCASTSS X4, X4")
	x.along("convert", func() {
		x.ops("VMULPS (SI)(BX*1), V3, V0; VCVTPS2DQ V0, V0")
		if x.wide() {
			x.ops("VPMOVSDB Z0, X0; VPXOR X4, X0, X0; VMOVDQU X0, (DI)")
		} else {
			x.ops("VEXTRACTI128 $1, Y0, X1; VPACKSSDW X1, X0, X0; VPACKSSWB X0, X0, X0; VPXOR X4, X0, X0; " +
				"VMOVQ X0, (DI)")
		}
		x.ops("ADDQ $%d, DI", x.bytes/4)
	})
	x.ops("VZEROUPPER; RET")
}

func (x x86) addNorm() {
	x.function("addNorm"+x.suffix, 100)
	x.startRow("x")
	x.ops("MOVQ residual_base+24(FP), SI; MOVQ gain_base+48(FP), R8; MOVQ bias_base+72(FP), R9")
	x.ops("VXORPS V0, V0, V0; MOVQ x_len+8(FP), DX; VCVTSI2SSQ DX, X0, X5")
	x.along("sum", func() {
		x.ops("VMOVUPS (DI)(BX*1), V1; VADDPS (SI)(BX*1), V1, V1; VMOVUPS V1, (DI)(BX*1); VADDPS V1, V0, V0")
	})
	x.reduce("VADDPS")
	x.ops("VDIVSS X5, X0, X0; VBROADCASTSS X0, V2; VXORPS V0, V0, V0")
	x.along("squares", func() { x.ops("VSUBPS (DI)(BX*1), V2, V1; VFMADD231PS V1, V1, V0") })
	x.reduce("VADDPS")
	x.constant(1, 3)
	x.ops("VDIVSS X5, X0, X0; VADDSS epsilon+96(FP), X0, X0; VSQRTSS X0, X0, X0; VDIVSS X0, X3, X3; VBROADCASTSS X3, V3")
	x.along("scale", func() {
		x.ops("VMOVUPS (DI)(BX*1), V1; VSUBPS V2, V1, V1; VMULPS V3, V1, V1; VMULPS (R8)(BX*1), V1, V1")
		x.ops("VADDPS (R9)(BX*1), V1, V1; VMOVUPS V1, (DI)(BX*1)")
	})
	x.ops("VZEROUPPER; RET")
}

// prepareExp2 takes V8 to V15. The coefficients are Taylor's, for 2^f with |f| ≤ ½.
func (x x86) prepareExp2() {
	coefficient := 1.0
	for power := range 6 {
		x.constant(coefficient, 8+power)
		coefficient *= math.Ln2 / float64(power+1)
	}
	// Smaller results would make subnormal products, which are slow.
	x.constant(-60, 14)
	x.constant(60, 15)
}

// exp2 sets V1 to 2^V2. It uses V2 and V3.
func (x x86) exp2() {
	x.ops(
		"VMAXPS V14, V2, V2; VMINPS V15, V2, V2; VCVTPS2DQ V2, V3; VCVTDQ2PS V3, V1; VSUBPS V1, V2, V2; " +
			"VMOVAPS V13, V1",
	)
	for coefficient := 12; coefficient >= 8; coefficient-- {
		x.ops("VFMADD213PS V%d, V2, V1", coefficient)
	}
	x.ops("VPSLLD $23, V3, V3; VPADDD V3, V1, V1")
}

// gelu is x·sigmoid(x·(a + b·x² + c·x⁴)), which is within 3e-5 of x·Φ(x). The
// polynomial turns down past x² = 50, so the square stops there.
func (x x86) gelu() {
	x.function("gelu"+x.suffix, 24)
	x.startRow("x")
	x.prepareExp2()
	for i, coefficient := range []float64{1.595015769, 0.07401129, -0.000703034} {
		x.constant(-coefficient*math.Log2E, 4+i)
	}
	x.constant(50, 7)
	x.along("loop", func() {
		x.ops("VMOVUPS (DI)(BX*1), V0; VMULPS V0, V0, V1; VMINPS V7, V1, V1; VMOVAPS V6, V2")
		x.ops("VFMADD213PS V5, V1, V2; VFMADD213PS V4, V1, V2; VMULPS V0, V2, V2")
		x.exp2()
		x.ops("VADDPS V8, V1, V1; VDIVPS V1, V0, V0; VMOVUPS V0, (DI)(BX*1)")
	})
	x.ops("VZEROUPPER; RET")
}

func (x x86) softmax() {
	x.function("softmax"+x.suffix, 24)
	x.startRow("x")
	x.prepareExp2()
	x.constant(math.Log2E, 5)
	x.ops("VMOVUPS (DI), V0")
	x.along("largest", func() { x.ops("VMAXPS (DI)(BX*1), V0, V0") })
	x.reduce("VMAXPS")
	x.ops("VBROADCASTSS X0, V4; VXORPS V0, V0, V0")
	x.along("exponentiate", func() {
		x.ops("VMOVUPS (DI)(BX*1), V2; VSUBPS V4, V2, V2; VMULPS V5, V2, V2")
		x.exp2()
		x.ops("VMOVUPS V1, (DI)(BX*1); VADDPS V1, V0, V0")
	})
	x.reduce("VADDPS")
	x.ops("VDIVSS X0, X8, X0; VBROADCASTSS X0, V0")
	x.along("scale", func() { x.ops("VMULPS (DI)(BX*1), V0, V1; VMOVUPS V1, (DI)(BX*1)") })
	x.ops("VZEROUPPER; RET")
}
