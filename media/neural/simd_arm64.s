#include "textflag.h"

// NEON instructions on four floats that Go's assembler lacks. Vectors are given by number, with the result last, as Go has it.
#define THREE(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define FADD_S(m, n, d) THREE(0x4e20d400, m, n, d)
#define FMUL_S(m, n, d) THREE(0x6e20dc00, m, n, d)
#define FMAX_S(m, n, d) THREE(0x4e20f400, m, n, d)

// A block is two vectors, whose numbers follow each other.
#define ADD_BLOCK(m, n, d) FADD_S(m, n, d); FADD_S(m+1, n+1, d+1)
#define MUL_BLOCK(m, n, d) FMUL_S(m, n, d); FMUL_S(m+1, n+1, d+1)

// ACCUMULATE adds the next value of a pixel, times the weights in V8 and V9, to that pixel's sums.
#define ACCUMULATE(pixel, sums) \
	VLD1R.P 4(pixel), [V10.S4]; \
	FMUL_S(8, 10, 12); \
	FMUL_S(9, 10, 13); \
	ADD_BLOCK(12, sums, sums)

// FINISH adds a pixel's residual, holds it above the floor, stores it and moves on.
#define FINISH(sums) \
	VLD1.P (R2)(R6), [V12.S4, V13.S4]; \
	ADD_BLOCK(12, sums, 12); \
	FMAX_S(16, 12, 12); \
	FMAX_S(16, 13, 13); \
	VST1.P [V12.S4, V13.S4], (R0)(R4)

// This takes half a block of pixels at a time.
TEXT ·pointwiseSIMD(SB), NOSPLIT, $0-76
	MOVD  out+0(FP), R0
	MOVD  in+8(FP), R1
	MOVD  residual+16(FP), R2
	MOVD  filter+24(FP), R3
	MOVD  outStride+32(FP), R4
	MOVD  inStride+40(FP), R5
	MOVD  residualStride+48(FP), R6
	MOVD  depth+56(FP), R7
	MOVD  pixels+64(FP), R8
	FMOVS floor+72(FP), F16
	VDUP  V16.S[0], V16.S4
	LSL   $2, R4
	LSL   $2, R5
	LSL   $2, R6

block:
	MOVD   R3, R9
	MOVD   R7, R10
	MOVD   R1, R11
	ADD    R5, R11, R12
	ADD    R5, R12, R13
	ADD    R5, R13, R14
	ADD    R5, R14, R1
	VLD1   (R9), [V0.S4, V1.S4]
	VLD1   (R9), [V2.S4, V3.S4]
	VLD1   (R9), [V4.S4, V5.S4]
	VLD1.P 32(R9), [V6.S4, V7.S4]

value:
	VLD1.P 32(R9), [V8.S4, V9.S4]
	ACCUMULATE(R11, 0)
	ACCUMULATE(R12, 2)
	ACCUMULATE(R13, 4)
	ACCUMULATE(R14, 6)
	SUBS   $1, R10
	BNE    value

	FINISH(0)
	FINISH(2)
	FINISH(4)
	FINISH(6)
	SUBS $4, R8
	BGT  block
	RET

// TAP adds the pixel at R9, times its weights, to the sums in V20 and V21, and moves to the next.
#define TAP(weights) \
	VLD1.P (R9)(R6), [V22.S4, V23.S4]; \
	MUL_BLOCK(weights, 22, 22); \
	ADD_BLOCK(22, 20, 20)

#define TAPS(row, weights) \
	MOVD row, R9; \
	TAP(weights); \
	TAP(weights+2); \
	TAP(weights+4); \
	ADD  R7, row

TEXT ·depthwiseSIMD(SB), NOSPLIT, $0-64
	MOVD   out+0(FP), R0
	MOVD   above+8(FP), R1
	MOVD   level+16(FP), R2
	MOVD   below+24(FP), R3
	MOVD   filter+32(FP), R4
	MOVD   pixels+40(FP), R5
	MOVD   channels+48(FP), R6
	MOVD   step+56(FP), R7
	LSL    $2, R6
	LSL    $2, R7
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R4), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P 64(R4), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1   (R4), [V16.S4, V17.S4, V18.S4, V19.S4]

pixel:
	VMOV   V0.B16, V20.B16
	VMOV   V1.B16, V21.B16
	TAPS(R1, 2)
	TAPS(R2, 8)
	TAPS(R3, 14)
	VST1.P [V20.S4, V21.S4], (R0)(R6)
	SUBS   $1, R5
	BNE    pixel
	RET

TEXT ·greaterSIMD(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3

block:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VLD1.P 32(R3), [V2.S4, V3.S4]
	FMAX_S(2, 0, 0)
	FMAX_S(3, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R1
	BGT    block
	RET

TEXT ·weightedSumSIMD(SB), NOSPLIT, $0-80
	MOVD  out_base+0(FP), R0
	MOVD  out_len+8(FP), R1
	MOVD  a_base+24(FP), R2
	MOVD  b_base+48(FP), R3
	FMOVS partA+72(FP), F4
	FMOVS partB+76(FP), F6
	VDUP  V4.S[0], V4.S4
	VDUP  V4.S[0], V5.S4
	VDUP  V6.S[0], V6.S4
	VDUP  V6.S[0], V7.S4

block:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VLD1.P 32(R3), [V2.S4, V3.S4]
	MUL_BLOCK(4, 0, 0)
	MUL_BLOCK(6, 2, 2)
	ADD_BLOCK(2, 0, 0)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R1
	BGT    block
	RET
