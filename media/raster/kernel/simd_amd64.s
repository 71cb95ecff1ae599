#include "go_asm.h"
#include "textflag.h"

// WORDS and LONGS fill a vector with a constant, by way of AX and the vector's lower half.
#define WORDS(value, x, y) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTW x, y
#define LONGS(value, x, y) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTD x, y

// SPREAD fills a vector with the word in AX.
#define SPREAD(x, y) VMOVD AX, x; VPBROADCASTW x, y

// NEXT moves the count of samples in AX on, and goes round again until it reaches CX.
#define NEXT(samples, loop) ADDQ $samples, AX; CMPQ AX, CX; JLT loop
#define DONE VZEROUPPER; RET

// BETWEEN leaves in from what the function of that name gives, and spoils to.
#define BETWEEN(from, to, fraction) VPSUBW from, to, to; VPMULHRSW fraction, to, to; VPADDW to, from, from

TEXT ·fill(SB), NOSPLIT, $0-26
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	MOVWLZX value+24(FP), AX
	SPREAD(X0, Y0)
	XORL    AX, AX

loop:
	VMOVDQU Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·lerp(SB), NOSPLIT, $0-96
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ from_base+24(FP), SI
	MOVQ to_base+48(FP), DX
	MOVQ part_base+72(FP), BX
	WORDS(-2, X15, Y15)
	XORL AX, AX

loop:
	VMOVDQU   (SI)(AX*2), Y0
	VPSUBW    (DX)(AX*2), Y0, Y1
	VPMULLW   (BX)(AX*2), Y15, Y2
	VPMULHRSW Y2, Y1, Y1
	VPADDW    Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·tint(SB), NOSPLIT, $0-52
	MOVQ    row_base+0(FP), DI
	MOVQ    row_len+8(FP), CX
	MOVQ    part_base+24(FP), SI
	MOVWLZX value+48(FP), AX
	SPREAD(X14, Y14)
	MOVWLZX negated+50(FP), AX
	SPREAD(X15, Y15)
	XORL    AX, AX

loop:
	VMOVDQU   (DI)(AX*2), Y0
	VPMULHRSW (SI)(AX*2), Y15, Y2
	VPSUBW    Y14, Y0, Y1
	VPADDW    Y2, Y2, Y2
	VPMULHRSW Y2, Y1, Y1
	VPADDW    Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·integrate(SB), NOSPLIT, $0-80
	MOVQ  out_base+0(FP), DI
	MOVQ  out_len+8(FP), R8
	MOVQ  deltas_base+24(FP), SI
	MOVQ  totals_base+48(FP), DX
	MOVQ  totals_len+56(FP), CX
	MOVQ  stride+72(FP), R9
	WORDS(const_One, X14, Y14)
	VPXOR Y15, Y15, Y15
	XORL  AX, AX

columns:
	VMOVDQU (DX)(AX*2), Y0
	MOVQ    AX, BX

rows:
	VPADDW  (SI)(BX*2), Y0, Y0
	VMOVDQU Y15, (SI)(BX*2)
	VPMAXSW Y15, Y0, Y1
	VPMINSW Y14, Y1, Y1
	VMOVDQU Y1, (DI)(BX*2)
	ADDQ    R9, BX
	CMPQ    BX, R8
	JLT     rows
	NEXT(16, columns)
	DONE

#define LENGTHS(pairs) VPMADDWD pairs, pairs, pairs; VCVTDQ2PS pairs, pairs; VSQRTPS pairs, pairs; VCVTTPS2DQ pairs, pairs

TEXT ·hypot(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	XORL AX, AX

loop:
	VMOVDQU    (SI)(AX*2), Y1
	VPUNPCKLWD (DX)(AX*2), Y1, Y0
	VPUNPCKHWD (DX)(AX*2), Y1, Y1
	LENGTHS(Y0)
	LENGTHS(Y1)
	VPACKSSDW  Y1, Y0, Y0
	VMOVDQU    Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·lay(SB), NOSPLIT, $0-98
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	MOVQ    under_base+24(FP), SI
	MOVQ    over_base+48(FP), DX
	MOVQ    alpha_base+72(FP), BX
	MOVWLZX negated+96(FP), AX
	SPREAD(X15, Y15)
	WORDS(const_One, X14, Y14)
	XORL    AX, AX

loop:
	VMOVDQU   (SI)(AX*2), Y0
	VPMULHRSW (BX)(AX*2), Y15, Y1
	VPADDW    Y1, Y1, Y1
	VPMULHRSW Y0, Y1, Y1
	VPADDW    Y1, Y0, Y0          // what is left of under
	VPMULHRSW (DX)(AX*2), Y15, Y2
	VPSUBSW   Y2, Y0, Y0
	VPMINSW   Y14, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·lesser(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	XORL AX, AX

loop:
	VMOVDQU (SI)(AX*2), Y0
	VPMINSW (DX)(AX*2), Y0, Y0
	VMOVDQU Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·unmultiply(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ row_base+24(FP), SI
	MOVQ alpha_base+48(FP), DX
	LONGS(1, X15, Y15)
	WORDS(const_One, X14, Y14)
	XORL AX, AX

loop:
	VPMOVSXWD    (SI)(AX*2), Y0
	VPMOVSXWD    (DX)(AX*2), Y1
	VPSLLD       $const_Bits, Y0, Y0
	VPMAXSD      Y15, Y1, Y1
	VCVTDQ2PS    Y0, Y0
	VCVTDQ2PS    Y1, Y1
	VDIVPS       Y1, Y0, Y0
	VCVTTPS2DQ   Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW    X1, X0, X0
	VPMINSW      X14, X0, X0
	VMOVDQU      X0, (DI)(AX*2)
	NEXT(8, loop)
	DONE

// ADD_PAIR adds a block of one row and of another, by the two weights in Y8, to a low and a high total.
#define ADD_PAIR(first, second, low, high) \
	VMOVDQU    first, Y4; \
	VMOVDQU    second, Y6; \
	VPUNPCKLWD Y6, Y4, Y5; \
	VPUNPCKHWD Y6, Y4, Y4; \
	VPMADDWD   Y8, Y5, Y5; \
	VPMADDWD   Y8, Y4, Y4; \
	VPADDD     Y5, low, low; \
	VPADDD     Y4, high, high

#define STORE_TOTAL(low, high, to) \
	VPSRAVD   Y14, low, low; \
	VPSRAVD   Y14, high, high; \
	VPACKSSDW high, low, low; \
	VPMAXSW   Y13, low, low; \
	VPMINSW   Y12, low, low; \
	VMOVDQU   low, to

// Two blocks are summed at a time, at AX and BX. The last may be done twice over, which is safe since both are read before either is written.
TEXT ·sum(SB), NOSPLIT, $0-84
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	MOVQ    rows_len+32(FP), R13
	MOVQ    weights_base+48(FP), DX
	MOVL    bias+72(FP), AX
	VMOVD   AX, X15
	VPBROADCASTD X15, Y15
	MOVL    shift+76(FP), AX
	VMOVD   AX, X14
	VPBROADCASTD X14, Y14
	MOVWLZX least+80(FP), AX
	SPREAD(X13, Y13)
	MOVWLZX most+82(FP), AX
	SPREAD(X12, Y12)
	MOVWLZX -2(DX)(R13*2), AX
	VMOVD   AX, X11
	VPBROADCASTD X11, Y11 // the last weight, paired with nothing
	DECQ    R13
	XORL    AX, AX

blocks:
	LEAQ    16(AX), BX
	CMPQ    BX, CX
	CMOVQEQ AX, BX
	VMOVDQA Y15, Y0
	VMOVDQA Y15, Y1
	VMOVDQA Y15, Y2
	VMOVDQA Y15, Y3
	MOVQ    rows_base+24(FP), SI
	XORL    R10, R10
	JMP     more

pair:
	MOVQ         (SI), R8
	MOVQ         24(SI), R9
	VPBROADCASTD (DX)(R10*2), Y8
	ADD_PAIR((R8)(AX*2), (R9)(AX*2), Y0, Y1)
	ADD_PAIR((R8)(BX*2), (R9)(BX*2), Y2, Y3)
	ADDQ         $48, SI
	ADDQ         $2, R10

more:
	CMPQ    R10, R13
	JLT     pair
	JGT     store
	MOVQ    (SI), R8
	VMOVDQA Y11, Y8
	ADD_PAIR((R8)(AX*2), Y4, Y0, Y1)
	ADD_PAIR((R8)(BX*2), Y4, Y2, Y3)

store:
	STORE_TOTAL(Y0, Y1, (DI)(AX*2))
	STORE_TOTAL(Y2, Y3, (DI)(BX*2))
	NEXT(32, blocks)
	DONE

// ADD_RUNS adds the products of a group of taps for four samples, which start at a, b, c and d from SI, to their totals.
#define ADD_RUNS(a, b, c, d, weights, totals) \
	VMOVQ        (SI)(a*2), X2; \
	VPBROADCASTQ (SI)(b*2), Y3; \
	VPBROADCASTQ (SI)(c*2), Y4; \
	VPBROADCASTQ (SI)(d*2), Y5; \
	VPBLENDD     $0x0c, Y3, Y2, Y2; \
	VPBLENDD     $0xc0, Y5, Y4, Y4; \
	VPBLENDD     $0xf0, Y4, Y2, Y2; \
	VPMADDWD     weights, Y2, Y2; \
	VPADDD       Y2, totals, totals

TEXT ·resample(SB), NOSPLIT, $8-108
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	LEAQ    (DI)(CX*2), CX
	MOVQ    CX, end-8(SP)
	MOVQ    first_base+48(FP), BX
	MOVQ    weights_base+72(FP), DX
	LONGS(const_One/4, X15, Y15) // a half to round by, shared between a sample's two totals
	MOVWLZX least+104(FP), AX
	SPREAD(X13, Y13)
	MOVWLZX most+106(FP), AX
	SPREAD(X12, Y12)

samples:
	MOVL    (BX), R8
	MOVL    4(BX), R9
	MOVL    8(BX), R10
	MOVL    12(BX), R11
	MOVL    16(BX), R12
	MOVL    20(BX), R13
	MOVL    24(BX), R14
	MOVL    28(BX), AX
	MOVQ    row_base+24(FP), SI
	MOVQ    groups+96(FP), CX
	VMOVDQA Y15, Y0
	VMOVDQA Y15, Y1

group:
	ADD_RUNS(R8, R9, R10, R11, (DX), Y0)
	ADD_RUNS(R12, R13, R14, AX, 32(DX), Y1)
	ADDQ $8, SI
	ADDQ $64, DX
	DECQ CX
	JNZ  group

	VSHUFPS      $0x88, Y1, Y0, Y2
	VSHUFPS      $0xdd, Y1, Y0, Y0
	VPADDD       Y2, Y0, Y0
	VPSRAD       $const_Bits, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW    X1, X0, X0
	VPSHUFD      $0xd8, X0, X0
	VPMAXSW      X13, X0, X0
	VPMINSW      X12, X0, X0
	VMOVDQU      X0, (DI)
	ADDQ         $32, BX
	ADDQ         $16, DI
	CMPQ         DI, end-8(SP)
	JCS          samples
	DONE

#define SQUARES(offset, total) \
	VPMADDWD offset(SI)(AX*4), Y15, total; \
	VPMADDWD offset(DX)(AX*4), Y15, Y2; \
	VPADDD   Y2, total, total; \
	VPADDD   Y14, total, total; \
	VPSRAD   $2, total, total

#define HALVE SQUARES(0, Y0); SQUARES(32, Y1); VPACKSSDW Y1, Y0, Y0; VPERMQ $0xd8, Y0, Y0; VMOVDQU Y0, (DI)(AX*2)

TEXT ·halve(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ upper_base+24(FP), SI
	MOVQ lower_base+48(FP), DX
	WORDS(1, X15, Y15)
	LONGS(2, X14, Y14)
	XORL AX, AX

loop:
	HALVE
	NEXT(16, loop)
	DONE

TEXT ·halveRows(SB), NOSPLIT, $0-56
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), BX
	MOVQ in_base+24(FP), SI
	MOVQ width+48(FP), CX
	WORDS(1, X15, Y15)
	LONGS(2, X14, Y14)

rows:
	LEAQ (SI)(CX*4), DX
	XORL AX, AX

loop:
	HALVE
	NEXT(16, loop)
	LEAQ (SI)(CX*8), SI
	LEAQ (DI)(CX*2), DI
	SUBQ CX, BX
	JGT  rows
	DONE

TEXT ·mix(SB), NOSPLIT, $0-64
	MOVQ         firstRow_base+0(FP), DI
	MOVQ         firstRow_len+8(FP), CX
	MOVQ         outStride+24(FP), R12
	MOVQ         height+32(FP), DX
	MOVQ         in+40(FP), AX
	MOVQ         (AX), R8
	MOVQ         24(AX), R9
	MOVQ         48(AX), R10
	MOVQ         72(AX), R11
	MOVQ         inStride+48(FP), R13
	MOVQ         m+56(FP), AX
	VPBROADCASTW (Mix_Weights+0)(AX), Y12
	VPBROADCASTW (Mix_Weights+2)(AX), Y13
	VPBROADCASTW (Mix_Weights+4)(AX), Y14
	VPBROADCASTW Mix_Bias(AX), Y15

rows:
	XORL AX, AX

loop:
	VPMULHRSW (R8)(AX*2), Y12, Y0
	VPMULHRSW (R9)(AX*2), Y13, Y1
	VPMULHRSW (R10)(AX*2), Y14, Y2
	VPADDW    (R11)(AX*2), Y15, Y3
	VPADDW    Y1, Y0, Y0
	VPADDW    Y3, Y2, Y2
	VPADDW    Y2, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	LEAQ      (DI)(R12*2), DI
	LEAQ      (R8)(R13*2), R8
	LEAQ      (R9)(R13*2), R9
	LEAQ      (R10)(R13*2), R10
	LEAQ      (R11)(R13*2), R11
	DECQ      DX
	JGT       rows
	DONE

TEXT ·double(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ row_base+24(FP), SI
	MOVQ row_len+32(FP), CX
	XORL AX, AX

loop:
	VPERMQ     $0xd8, (SI)(AX*2), Y0
	VPUNPCKLWD Y0, Y0, Y1
	VPUNPCKHWD Y0, Y0, Y0
	VMOVDQU    Y1, (DI)(AX*4)
	VMOVDQU    Y0, 32(DI)(AX*4)
	NEXT(16, loop)
	DONE

// TWO_ROWS loads a row, and beside it the row eight further on.
#define TWO_ROWS(x, y) VMOVDQU (SI), x; VINSERTI128 $1, (SI)(DX*8), y, y; ADDQ DX, SI
#define COLUMN(y) VMOVDQU y, (R8); ADDQ BX, R8

// ZIP interleaves the first four of eight vectors with the last four. Three times over, that is a transpose.
#define ZIP(a, b, c, d, e, f, g, h, s, t, u, v, w, x, y, z) \
	VPUNPCKLWD e, a, s; VPUNPCKHWD e, a, t; \
	VPUNPCKLWD f, b, u; VPUNPCKHWD f, b, v; \
	VPUNPCKLWD g, c, w; VPUNPCKHWD g, c, x; \
	VPUNPCKLWD h, d, y; VPUNPCKHWD h, d, z

TEXT ·transpose(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ in+8(FP), SI
	MOVQ outStride+16(FP), BX
	MOVQ inStride+24(FP), DX
	MOVQ rows+32(FP), CX
	ADDQ BX, BX
	ADDQ DX, DX
	XORL AX, AX

loop:
	TWO_ROWS(X0, Y0); TWO_ROWS(X1, Y1); TWO_ROWS(X2, Y2); TWO_ROWS(X3, Y3)
	TWO_ROWS(X4, Y4); TWO_ROWS(X5, Y5); TWO_ROWS(X6, Y6); TWO_ROWS(X7, Y7)
	LEAQ (SI)(DX*8), SI
	ZIP(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15)
	ZIP(Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7)
	ZIP(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15)
	LEAQ (DI)(AX*2), R8
	COLUMN(Y8); COLUMN(Y9); COLUMN(Y10); COLUMN(Y11)
	COLUMN(Y12); COLUMN(Y13); COLUMN(Y14); COLUMN(Y15)
	NEXT(16, loop)
	DONE

DATA counting<>+0(SB)/8, $0x0706050403020100
GLOBL counting<>(SB), RODATA|NOPTR, $8

// COURSE sets the first eight places along one axis of a line, and the step to the next eight.
#define COURSE(start, step, places, stride) \
	VPBROADCASTD step(BX), stride; \
	VPMULLD      Y0, stride, places; \
	VPBROADCASTD start(BX), Y1; \
	VPADDD       Y1, places, places; \
	VPSLLD       $3, stride, stride

// FETCH puts one pixel's two upper neighbours in Y2, and its two lower ones in Y3.
#define FETCH(lane) \
	MOVL         (4*lane)(SP), BX; \
	VPBROADCASTD (SI)(BX*2), Y4; \
	VPBROADCASTD (DX)(BX*2), Y5; \
	VPBLENDD     $(1<<lane), Y4, Y2, Y2; \
	VPBLENDD     $(1<<lane), Y5, Y3, Y3

TEXT ·warp(SB), NOSPLIT, $32-72
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         picture_base+24(FP), SI
	MOVQ         stride+48(FP), AX
	LEAQ         (SI)(AX*2), DX
	VMOVD        AX, X9
	VPBROADCASTD X9, Y9
	MOVQ         line+56(FP), BX
	VPMOVZXBD    counting<>(SB), Y0
	COURSE(Line_X, Line_StepX, Y15, Y13)
	COURSE(Line_Y, Line_StepY, Y14, Y12)
	MOVL         right+64(FP), AX
	VMOVD        AX, X11
	VPBROADCASTD X11, Y11
	MOVL         bottom+68(FP), AX
	VMOVD        AX, X10
	VPBROADCASTD X10, Y10
	VPXOR        Y8, Y8, Y8
	XORL         AX, AX

loop:
	VPMAXSD Y8, Y15, Y0
	VPMAXSD Y8, Y14, Y1
	VPMINSD Y11, Y0, Y0
	VPMINSD Y10, Y1, Y1
	VPADDD  Y13, Y15, Y15
	VPADDD  Y12, Y14, Y14
	VPSRLD  $const_WarpBits, Y0, Y2
	VPSRLD  $const_WarpBits, Y1, Y3
	VPMULLD Y9, Y3, Y3
	VPADDD  Y3, Y2, Y2
	VMOVDQU Y2, (SP)
	VPXOR   Y2, Y2, Y2
	VPXOR   Y3, Y3, Y3 // so that filling their lanes does not wait for the last round
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7)
	VPSRLW       $1, Y0, Y0
	VPSRLW       $1, Y1, Y1
	VPSLLD       $16, Y1, Y4
	VPBLENDW     $0xaa, Y4, Y1, Y1
	BETWEEN(Y2, Y3, Y1)
	VPSRLD       $16, Y2, Y3
	BETWEEN(Y2, Y3, Y0)
	VPBLENDW     $0xaa, Y8, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPACKUSDW    X3, X2, X2
	VMOVDQU      X2, (DI)(AX*2)
	NEXT(8, loop)
	DONE

TEXT ·widen8(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ levels_base+24(FP), SI
	XORL AX, AX

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VPSLLW    $(const_Bits-8), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·widen10(SB), NOSPLIT, $0-48
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ levels_base+24(FP), SI
	WORDS(1023, X15, Y15)
	XORL AX, AX

loop:
	VPMINUW (SI)(AX*2), Y15, Y0
	VPSLLW  $(const_Bits-10), Y0, Y0
	VMOVDQU Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

TEXT ·narrow8(SB), NOSPLIT, $0-48
	MOVQ levels_base+0(FP), DI
	MOVQ row_base+24(FP), SI
	MOVQ row_len+32(FP), CX
	WORDS(1<<(15-const_Bits+8), X15, Y15)
	XORL AX, AX

loop:
	VPMULHRSW    (SI)(AX*2), Y15, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVDQU      X0, (DI)(AX*1)
	NEXT(16, loop)
	DONE

TEXT ·narrow10(SB), NOSPLIT, $0-48
	MOVQ  levels_base+0(FP), DI
	MOVQ  row_base+24(FP), SI
	MOVQ  row_len+32(FP), CX
	WORDS(1<<(15-const_Bits+10), X15, Y15)
	WORDS(1023, X14, Y14)
	VPXOR Y13, Y13, Y13
	XORL  AX, AX

loop:
	VPMULHRSW (SI)(AX*2), Y15, Y0
	VPMAXSW   Y13, Y0, Y0
	VPMINSW   Y14, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

#define LEVELS(offset, y) VMOVDQU offset(SI)(AX*4), y; VPSRLVD Y15, y, y; VPAND Y14, y, y

TEXT ·pick(SB), NOSPLIT, $0-56
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         pixels_base+24(FP), SI
	MOVQ         shift+48(FP), AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	LONGS(255, X14, Y14)
	WORDS(1<<13, X13, Y13)
	XORL         AX, AX

loop:
	LEVELS(0, Y0)
	LEVELS(32, Y1)
	VPACKUSDW Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VPMULHRSW Y13, Y0, Y1             // a quarter, rounded
	VPSLLW    $(const_Bits-8), Y0, Y0
	VPADDW    Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(16, loop)
	DONE

// The first shuffle gives each of four words to a whole node. The second sorts two nodes by channel.
DATA shuffles<>+0(SB)/8, $0x0100010001000100
DATA shuffles<>+8(SB)/8, $0x0302030203020302
DATA shuffles<>+16(SB)/8, $0x0504050405040504
DATA shuffles<>+24(SB)/8, $0x0706070607060706
DATA shuffles<>+32(SB)/8, $0x0b0a030209080100
DATA shuffles<>+40(SB)/8, $0x0f0e07060d0c0504
GLOBL shuffles<>(SB), RODATA|NOPTR, $48

// look's stack has, for eight squares of pixels, the cell of each corner, the fractions of U and V, and those of luma.
#define CELLS 0
#define COLOUR_FRACTIONS 128
#define LUMA_FRACTIONS 160

// Its constants follow, since the registers are needed.
#define TOP 224
#define BLACK 256
#define STRETCH 288
#define STRIDES 320
#define FRACTION_SHIFT 352
#define KEEP(place) VMOVDQU Y0, place(SP)

#define PLACE(y) VPMAXSW Y15, y, y; VPMINSW TOP(SP), y, y
#define FRACTION(shift, y) VPSLLW shift, y, y; VPSRLW $1, y, y

// LUMA stores the cells of a row's even and odd pixels, given those of their colours in Y1, and leaves their fractions in y.
#define LUMA(row, cells, y) \
	MOVQ      row(SI), R8; \
	VMOVDQU   (R8)(AX*4), y; \
	PLACE(y); \
	VPSUBW    BLACK(SP), y, Y4; \
	VPMULHRSW STRETCH(SP), Y4, Y4; \
	VPADDW    Y4, y, y; \
	PLACE(y); \
	VPSRLW    $const_lumaShift, y, Y4; \
	VPBLENDW  $0xaa, Y15, Y4, Y5; \
	VPSRLD    $16, Y4, Y4; \
	VPADDD    Y1, Y5, Y5; \
	VPADDD    Y1, Y4, Y4; \
	VMOVDQU   Y5, (cells)(SP); \
	VMOVDQU   Y4, (cells+32)(SP); \
	FRACTION($(16-const_lumaShift), y)

#define CELL(place, r) MOVL (place)(R12), r; CMPW node_stamp(BX)(r*8), DX; JNE stop

// CORNER loads a node and the next in luma, for an upper pixel and a lower one.
#define CORNER(offset, nodes, upper, lower, x, y) \
	VMOVDQU     (8*offset)(nodes)(upper*8), x; \
	VINSERTI128 $1, (8*offset)(nodes)(lower*8), y, y

// ACROSS interpolates those in U and V, by the fractions in Y8 and Y9. The nodes start at BX, and at R13 for the next V.
#define ACROSS(upper, lower, x, y) \
	CORNER(0, BX, upper, lower, x, y); \
	CORNER(const_uStride, BX, upper, lower, X5, Y5); \
	CORNER(0, R13, upper, lower, X6, Y6); \
	CORNER(const_uStride, R13, upper, lower, X7, Y7); \
	BETWEEN(y, Y5, Y8); \
	BETWEEN(Y6, Y7, Y8); \
	BETWEEN(y, Y6, Y9)

// SQUARE leaves in y the two lumas, the two Us and the two Vs of the upper pixels, and beside them those of the lower.
#define SQUARE(n, fractions, y) \
	CELL(CELLS+4*n, R8); \
	CELL(CELLS+32+4*n, R9); \
	CELL(CELLS+64+4*n, R10); \
	CELL(CELLS+96+4*n, R11); \
	VPBROADCASTW (COLOUR_FRACTIONS+4*n)(R12), Y8; \
	VPBROADCASTW (COLOUR_FRACTIONS+4*n+2)(R12), Y9; \
	ACROSS(R8, R10, X10, Y10); \
	ACROSS(R9, R11, X4, Y4); \
	VPUNPCKLQDQ  Y4, Y10, y; \
	VPUNPCKHQDQ  Y4, Y10, Y4; \
	VPBROADCASTQ (LUMA_FRACTIONS+fractions)(R12), Y5; \
	VPSHUFB      Y14, Y5, Y5; \
	BETWEEN(y, Y4, Y5); \
	VPSHUFB      Y13, y, y

TEXT ·look(SB), NOSPLIT, $384-32
	MOVQ           out+0(FP), DI
	MOVQ           in+8(FP), SI
	MOVQ           table+16(FP), R8
	MOVQ           Table_nodes(R8), BX
	MOVWLZX        Table_ready(R8), DX
	MOVQ           Table_vStride(R8), R9
	LEAQ           (BX)(R9*8), R13
	SHLL           $16, R9
	ORL            $const_uStride, R9
	VMOVD          R9, X0
	VPBROADCASTD   X0, Y0
	KEEP(STRIDES)
	VMOVQ          Table_spacing(R8), X11
	MOVL           $16, R9
	SUBQ           Table_spacing(R8), R9
	VMOVQ          R9, X0
	KEEP(FRACTION_SHIFT)
	MOVQ           (Pair_U+8)(SI), CX
	WORDS(const_One-1, X0, Y0); KEEP(TOP)
	WORDS(const_black, X0, Y0); KEEP(BLACK)
	WORDS(const_lumaStretch, X0, Y0); KEEP(STRETCH)
	WORDS(2, X12, Y12)
	VPXOR          Y15, Y15, Y15
	VMOVDQU        shuffles<>(SB), Y14
	VBROADCASTI128 shuffles<>+32(SB), Y13
	XORL           AX, AX

eight:
	MOVQ       Pair_U(SI), R8
	MOVQ       Pair_V(SI), R9
	VPMOVZXWD  (R8)(AX*2), Y0
	VPMOVZXWD  (R9)(AX*2), Y1
	VPSLLD     $16, Y1, Y1
	VPOR       Y1, Y0, Y0
	PLACE(Y0)
	VPSRLW     X11, Y0, Y1
	VPMADDWD   STRIDES(SP), Y1, Y1
	FRACTION(FRACTION_SHIFT(SP), Y0)
	VMOVDQU    Y0, COLOUR_FRACTIONS(SP)
	LUMA(Pair_Upper, CELLS, Y2)
	LUMA(Pair_Lower, CELLS+64, Y3)
	VPUNPCKLDQ Y3, Y2, Y0
	VPUNPCKHDQ Y3, Y2, Y1
	VMOVDQU    Y0, LUMA_FRACTIONS(SP)
	VMOVDQU    Y1, (LUMA_FRACTIONS+32)(SP)
	LEAQ       (SP), R12

four:
	SQUARE(0, 0, Y0)
	SQUARE(1, 8, Y1)
	SQUARE(2, 32, Y2)
	SQUARE(3, 40, Y3)
	VPUNPCKLDQ   Y1, Y0, Y4
	VPUNPCKHDQ   Y1, Y0, Y0
	VPUNPCKLDQ   Y3, Y2, Y5
	VPUNPCKHDQ   Y3, Y2, Y2
	VPUNPCKLQDQ  Y5, Y4, Y1           // luma
	VPUNPCKHQDQ  Y5, Y4, Y4           // U
	VPUNPCKLQDQ  Y2, Y0, Y0           // V
	VPHADDW      Y0, Y4, Y0
	VEXTRACTI128 $1, Y0, X2
	VPADDW       X2, X0, X0
	VPADDW       X12, X0, X0
	VPSRLW       $2, X0, X0
	MOVQ         Pair_Upper(DI), R8
	MOVQ         Pair_Lower(DI), R9
	MOVQ         Pair_U(DI), R10
	MOVQ         Pair_V(DI), R11
	VMOVDQU      X1, (R8)(AX*4)
	VEXTRACTI128 $1, Y1, (R9)(AX*4)
	VMOVQ        X0, (R10)(AX*2)
	VMOVHPS      X0, (R11)(AX*2)
	ADDQ         $16, R12
	ADDQ         $4, AX
	TESTQ        $4, AX
	JNZ          four
	CMPQ         AX, CX
	JLT          eight

stop:
	ANDQ $-8, AX
	MOVQ AX, found+24(FP)
	DONE

TEXT ·weave(SB), NOSPLIT, $0-120
	MOVQ pixels_base+0(FP), DI
	MOVQ red_base+24(FP), SI
	MOVQ red_len+32(FP), CX
	MOVQ green_base+48(FP), DX
	MOVQ blue_base+72(FP), R8
	MOVQ alpha_base+96(FP), R9
	XORL AX, AX

loop:
	VMOVDQU    (DX)(AX*2), Y0
	VMOVDQU    (R9)(AX*2), Y1
	VPSLLW     $8, Y0, Y0
	VPSLLW     $8, Y1, Y1
	VPOR       (SI)(AX*2), Y0, Y0
	VPOR       (R8)(AX*2), Y1, Y1
	VPUNPCKLWD Y1, Y0, Y2
	VPUNPCKHWD Y1, Y0, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VMOVDQU    Y0, (DI)(AX*4)
	VMOVDQU    Y1, 32(DI)(AX*4)
	NEXT(16, loop)
	DONE
