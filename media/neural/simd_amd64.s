#include "textflag.h"

// ACCUMULATE adds one value of a pixel, times the weights in Y8, to that pixel's sums.
#define ACCUMULATE(value, sums) \
	VBROADCASTSS value, Y9; \
	VMULPS       Y8, Y9, Y9; \
	VADDPS       Y9, sums, sums

// FINISH adds a pixel's residual, holds it above the floor, stores it and moves on.
#define FINISH(sums) \
	VADDPS  (DX), sums, sums; \
	VMAXPS  Y10, sums, sums; \
	VMOVUPS sums, (DI); \
	ADDQ    R10, DX; \
	ADDQ    R8, DI

TEXT ·pointwiseSIMD(SB), NOSPLIT, $0-76
	MOVQ         out+0(FP), DI
	MOVQ         in+8(FP), SI
	MOVQ         residual+16(FP), DX
	MOVQ         outStride+32(FP), R8
	MOVQ         inStride+40(FP), R9
	MOVQ         residualStride+48(FP), R10
	MOVQ         pixels+64(FP), R12
	VBROADCASTSS floor+72(FP), Y10
	SHLQ         $2, R8
	SHLQ         $2, R9
	SHLQ         $2, R10
	LEAQ         (R9)(R9*2), R11

block:
	MOVQ    filter+24(FP), R13
	MOVQ    depth+56(FP), CX
	MOVQ    SI, AX             // the first four pixels
	LEAQ    (SI)(R9*4), BX     // the other four
	VMOVUPS (R13), Y0
	VMOVAPS Y0, Y1
	VMOVAPS Y0, Y2
	VMOVAPS Y0, Y3
	VMOVAPS Y0, Y4
	VMOVAPS Y0, Y5
	VMOVAPS Y0, Y6
	VMOVAPS Y0, Y7
	PCALIGN $32

value:
	ADDQ    $32, R13
	VMOVUPS (R13), Y8
	ACCUMULATE((AX), Y0)
	ACCUMULATE((AX)(R9*1), Y1)
	ACCUMULATE((AX)(R9*2), Y2)
	ACCUMULATE((AX)(R11*1), Y3)
	ACCUMULATE((BX), Y4)
	ACCUMULATE((BX)(R9*1), Y5)
	ACCUMULATE((BX)(R9*2), Y6)
	ACCUMULATE((BX)(R11*1), Y7)
	ADDQ    $4, AX
	ADDQ    $4, BX
	DECQ    CX
	JNZ     value

	FINISH(Y0)
	FINISH(Y1)
	FINISH(Y2)
	FINISH(Y3)
	FINISH(Y4)
	FINISH(Y5)
	FINISH(Y6)
	FINISH(Y7)
	LEAQ (SI)(R9*8), SI
	SUBQ $8, R12
	JG   block
	VZEROUPPER
	RET

// TAPS adds three pixels of a row, times their weights, to the sums in Y10, and moves on.
#define TAPS(row, left, middle, right) \
	VMULPS (row), left, Y11; \
	VMULPS (row)(R8*1), middle, Y12; \
	VMULPS (row)(R8*2), right, Y13; \
	VADDPS Y11, Y10, Y10; \
	VADDPS Y12, Y10, Y10; \
	VADDPS Y13, Y10, Y10; \
	ADDQ   R9, row

TEXT ·depthwiseSIMD(SB), NOSPLIT, $0-64
	MOVQ    out+0(FP), DI
	MOVQ    above+8(FP), AX
	MOVQ    level+16(FP), BX
	MOVQ    below+24(FP), DX
	MOVQ    filter+32(FP), SI
	MOVQ    pixels+40(FP), CX
	MOVQ    channels+48(FP), R8
	MOVQ    step+56(FP), R9
	SHLQ    $2, R8
	SHLQ    $2, R9
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	VMOVUPS 128(SI), Y4
	VMOVUPS 160(SI), Y5
	VMOVUPS 192(SI), Y6
	VMOVUPS 224(SI), Y7
	VMOVUPS 256(SI), Y8
	VMOVUPS 288(SI), Y9

pixel:
	VMOVAPS Y0, Y10
	TAPS(AX, Y1, Y2, Y3)
	TAPS(BX, Y4, Y5, Y6)
	TAPS(DX, Y7, Y8, Y9)
	VMOVUPS Y10, (DI)
	ADDQ    R8, DI
	DECQ    CX
	JNZ     pixel
	VZEROUPPER
	RET

TEXT ·greaterSIMD(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	XORQ AX, AX

block:
	VMOVUPS (SI)(AX*4), Y0
	VMAXPS  (DX)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JL      block
	VZEROUPPER
	RET

TEXT ·weightedSumSIMD(SB), NOSPLIT, $0-80
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	VBROADCASTSS partA+72(FP), Y2
	VBROADCASTSS partB+76(FP), Y3
	XORQ         AX, AX

block:
	VMULPS  (SI)(AX*4), Y2, Y0
	VMULPS  (DX)(AX*4), Y3, Y1
	VADDPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JL      block
	VZEROUPPER
	RET
