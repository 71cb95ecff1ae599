#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// WORDS fills a vector with a constant, by way of R9.
#define WORDS(value, v) MOVD $(value), R9; VDUP R9, v.H8

// NEXT counts samples off R1, and goes round again while any are left.
#define NEXT(samples, loop) SUBS $samples, R1; BGT loop

// BETWEEN leaves in from what the function of that name gives, and spoils to.
#define BETWEEN(from, to, fraction) SUB_H(from, to, to); SQRDMULH_H(fraction, to, to); ADD_H(to, from, from)

#define HOLD(least, most, v) SMAX_H(least, v, v); SMIN_H(most, v, v)

TEXT ·fill(SB), NOSPLIT, $0-26
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVH value+24(FP), R2
	VDUP R2, V0.H8
	VDUP R2, V1.H8

loop:
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

#define LERP(from, to, part) SUB_H(to, from, to); MUL_H(31, part, part); SQRDMULH_H(part, to, to); ADD_H(to, from, from)

TEXT ·lerp(SB), NOSPLIT, $0-96
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD from_base+24(FP), R2
	MOVD to_base+48(FP), R3
	MOVD part_base+72(FP), R4
	WORDS(-2, V31)

loop:
	VLD1.P 32(R2), [V0.H8, V1.H8]
	VLD1.P 32(R3), [V2.H8, V3.H8]
	VLD1.P 32(R4), [V4.H8, V5.H8]
	LERP(0, 2, 4)
	LERP(1, 3, 5)
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

#define TINT(row, part) \
	SQRDMULH_H(31, part, part); \
	ADD_H(part, part, part); \
	SUB_H(30, row, 4); \
	SQRDMULH_H(part, 4, 4); \
	ADD_H(4, row, row)

TEXT ·tint(SB), NOSPLIT, $0-52
	MOVD row_base+0(FP), R0
	MOVD row_len+8(FP), R1
	MOVD part_base+24(FP), R2
	MOVH value+48(FP), R3
	VDUP R3, V30.H8
	MOVH negated+50(FP), R3
	VDUP R3, V31.H8

loop:
	VLD1   (R0), [V0.H8, V1.H8]
	VLD1.P 32(R2), [V2.H8, V3.H8]
	TINT(0, 2)
	TINT(1, 3)
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

TEXT ·integrate(SB), NOSPLIT, $0-80
	MOVD out_base+0(FP), R0
	MOVD deltas_base+24(FP), R2
	MOVD totals_base+48(FP), R3
	MOVD totals_len+56(FP), R1
	MOVD stride+72(FP), R4
	LSL  $1, R4, R8
	WORDS(0, V28)
	WORDS(0, V29)
	WORDS(const_One, V30)

columns:
	VLD1.P 32(R3), [V0.H8, V1.H8]
	MOVD   out_len+8(FP), R5
	MOVD   R0, R6
	MOVD   R2, R7

rows:
	VLD1   (R7), [V2.H8, V3.H8]
	VST1.P [V28.H8, V29.H8], (R7)(R8)
	ADD_H(2, 0, 0)
	ADD_H(3, 1, 1)
	SMAX_H(28, 0, 2)
	SMAX_H(28, 1, 3)
	SMIN_H(30, 2, 2)
	SMIN_H(30, 3, 3)
	VST1.P [V2.H8, V3.H8], (R6)(R8)
	SUBS   R4, R5
	BGT    rows

	ADD $32, R0
	ADD $32, R2
	NEXT(16, columns)
	RET

#define ROOT(v) SCVTF_S(v, v); FSQRT_S(v, v); FCVTZS_S(v, v)

TEXT ·hypot(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3

loop:
	VLD1.P 16(R2), [V0.H8]
	VLD1.P 16(R3), [V1.H8]
	SMULL_H(0, 0, 2)
	SMULL2_H(0, 0, 3)
	SMLAL_H(1, 1, 2)
	SMLAL2_H(1, 1, 3)
	ROOT(2)
	ROOT(3)
	SQXTN_S(2, 0)
	SQXTN2_S(3, 0)
	VST1.P [V0.H8], 16(R0)
	NEXT(8, loop)
	RET

#define LAY(under, over, alpha) \
	SQRDMULH_H(31, alpha, alpha); \
	ADD_H(alpha, alpha, alpha); \
	SQRDMULH_H(under, alpha, alpha); \
	ADD_H(alpha, under, under); \
	SQRDMULH_H(31, over, over); \
	SQSUB_H(over, under, under); \
	SMIN_H(30, under, under)

TEXT ·lay(SB), NOSPLIT, $0-98
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD under_base+24(FP), R2
	MOVD over_base+48(FP), R3
	MOVD alpha_base+72(FP), R4
	MOVH negated+96(FP), R5
	VDUP R5, V31.H8
	WORDS(const_One, V30)

loop:
	VLD1.P 32(R2), [V0.H8, V1.H8]
	VLD1.P 32(R3), [V2.H8, V3.H8]
	VLD1.P 32(R4), [V4.H8, V5.H8]
	LAY(0, 2, 4)
	LAY(1, 3, 5)
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

TEXT ·lesser(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD a_base+24(FP), R2
	MOVD b_base+48(FP), R3

loop:
	VLD1.P 32(R2), [V0.H8, V1.H8]
	VLD1.P 32(R3), [V2.H8, V3.H8]
	SMIN_H(2, 0, 0)
	SMIN_H(3, 1, 1)
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

#define DIVIDE(by, v) SCVTF_S(v, v); SCVTF_S(by, by); FDIV_S(by, v, v); FCVTZS_S(v, v)

TEXT ·unmultiply(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD row_base+24(FP), R2
	MOVD alpha_base+48(FP), R3
	WORDS(1, V31)
	WORDS(const_One, V30)

loop:
	VLD1.P  16(R2), [V0.H8]
	VLD1.P  16(R3), [V1.H8]
	SMAX_H(31, 1, 1)
	VUSHLL  $const_Bits, V0.H4, V2.S4
	VUSHLL2 $const_Bits, V0.H8, V3.S4
	VUXTL   V1.H4, V4.S4
	VUXTL2  V1.H8, V5.S4
	DIVIDE(4, 2)
	DIVIDE(5, 3)
	SQXTN_S(2, 0)
	SQXTN2_S(3, 0)
	SMIN_H(30, 0, 0)
	VST1.P  [V0.H8], 16(R0)
	NEXT(8, loop)
	RET

#define TOTAL(low, high, v) SSHL_S(30, low, low); SSHL_S(30, high, high); SQXTN_S(low, v); SQXTN2_S(high, v); HOLD(29, 28, v)

TEXT ·sum(SB), NOSPLIT, $0-84
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVW bias+72(FP), R2
	VDUP R2, V31.S4
	MOVW shift+76(FP), R2
	NEG  R2, R2
	VDUP R2, V30.S4
	MOVH least+80(FP), R2
	VDUP R2, V29.H8
	MOVH most+82(FP), R2
	VDUP R2, V28.H8
	MOVD $0, R2

blocks:
	MOVD rows_base+24(FP), R3
	MOVD rows_len+32(FP), R4
	MOVD weights_base+48(FP), R5
	VMOV V31.B16, V0.B16
	VMOV V31.B16, V1.B16
	VMOV V31.B16, V2.B16
	VMOV V31.B16, V3.B16

row:
	MOVD.P  24(R3), R6
	ADD     R2, R6
	VLD1    (R6), [V4.H8, V5.H8]
	VLD1R.P 2(R5), [V6.H8]
	SMLAL_H(6, 4, 0)
	SMLAL2_H(6, 4, 1)
	SMLAL_H(6, 5, 2)
	SMLAL2_H(6, 5, 3)
	SUBS    $1, R4
	BGT     row

	TOTAL(0, 1, 4)
	TOTAL(2, 3, 5)
	VST1.P [V4.H8, V5.H8], 32(R0)
	ADD    $32, R2
	NEXT(16, blocks)
	RET

// START points a register at a sample's run, and starts its four totals.
#define START(r, v) MOVWU.P 4(R3), r; ADD r<<1, R2, r; VMOV V31.B16, v.B16

// ADD_RUNS adds the products of a group of taps for two samples to their totals.
#define ADD_RUNS(a, b, first, second) \
	VLD1.P 8(a), [V16.H4]; \
	VLD1.P 8(b), [V17.H4]; \
	VLD1.P 16(R4), [V18.H4, V19.H4]; \
	SMLAL_H(18, 16, first); \
	SMLAL_H(19, 17, second)

TEXT ·resample(SB), NOSPLIT, $0-108
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD row_base+24(FP), R2
	MOVD first_base+48(FP), R3
	MOVD weights_base+72(FP), R4
	MOVD $(const_One/8), R5 // a half to round by, shared among a sample's four totals
	VDUP R5, V31.S4
	MOVH least+104(FP), R5
	VDUP R5, V29.H8
	MOVH most+106(FP), R5
	VDUP R5, V28.H8

samples:
	START(R6, V0); START(R7, V1); START(R8, V2); START(R9, V3)
	START(R10, V4); START(R11, V5); START(R12, V6); START(R13, V7)
	MOVD groups+96(FP), R5

group:
	ADD_RUNS(R6, R7, 0, 1)
	ADD_RUNS(R8, R9, 2, 3)
	ADD_RUNS(R10, R11, 4, 5)
	ADD_RUNS(R12, R13, 6, 7)
	SUBS $1, R5
	BGT  group

	VADDP  V1.S4, V0.S4, V0.S4
	VADDP  V3.S4, V2.S4, V2.S4
	VADDP  V5.S4, V4.S4, V4.S4
	VADDP  V7.S4, V6.S4, V6.S4
	VADDP  V2.S4, V0.S4, V0.S4
	VADDP  V6.S4, V4.S4, V4.S4
	SQSHRN_S(const_Bits, 0, 0)
	SQSHRN2_S(const_Bits, 4, 0)
	HOLD(29, 28, 0)
	VST1.P [V0.H8], 16(R0)
	NEXT(8, samples)
	RET

#define HALVE \
	VLD1.P 32(R2), [V0.H8, V1.H8]; \
	VLD1.P 32(R3), [V2.H8, V3.H8]; \
	SADDLP_H(0, 0); \
	SADDLP_H(1, 1); \
	SADALP_H(2, 0); \
	SADALP_H(3, 1); \
	SQRSHRN_S(2, 0, 0); \
	SQRSHRN2_S(2, 1, 0); \
	VST1.P [V0.H8], 16(R0)

TEXT ·halve(SB), NOSPLIT, $0-72
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD upper_base+24(FP), R2
	MOVD lower_base+48(FP), R3

loop:
	HALVE
	NEXT(8, loop)
	RET

TEXT ·halveRows(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R4
	MOVD in_base+24(FP), R2
	MOVD width+48(FP), R5

rows:
	ADD  R5<<2, R2, R3
	MOVD R5, R1

loop:
	HALVE
	NEXT(8, loop)
	MOVD R3, R2
	SUBS R5, R4
	BGT  rows
	RET

// ADD_PART adds a block of the row at a register, by a weight, to the total in V0 and V1.
#define ADD_PART(row, weight) \
	VLD1.P 32(row), [V2.H8, V3.H8]; \
	SQRDMULH_H(weight, 2, 2); \
	SQRDMULH_H(weight, 3, 3); \
	ADD_H(2, 0, 0); \
	ADD_H(3, 1, 1)

TEXT ·mix(SB), NOSPLIT, $0-64
	MOVD firstRow_base+0(FP), R0
	MOVD firstRow_len+8(FP), R2
	MOVD outStride+24(FP), R3
	MOVD height+32(FP), R4
	MOVD in+40(FP), R5
	MOVD (R5), R6
	MOVD 24(R5), R7
	MOVD 48(R5), R8
	MOVD 72(R5), R9
	MOVD inStride+48(FP), R5
	SUB  R2, R3
	SUB  R2, R5
	MOVD m+56(FP), R10
	VLD4R (R10), [V28.H8, V29.H8, V30.H8, V31.H8] // the weights, and then the bias

rows:
	MOVD R2, R1

loop:
	VLD1.P 32(R9), [V0.H8, V1.H8]
	ADD_H(31, 0, 0)
	ADD_H(31, 1, 1)
	ADD_PART(R6, 28)
	ADD_PART(R7, 29)
	ADD_PART(R8, 30)
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	ADD    R3<<1, R0
	ADD    R5<<1, R6
	ADD    R5<<1, R7
	ADD    R5<<1, R8
	ADD    R5<<1, R9
	SUBS   $1, R4
	BGT    rows
	RET

TEXT ·double(SB), NOSPLIT, $0-48
	MOVD out_base+0(FP), R0
	MOVD row_base+24(FP), R2
	MOVD row_len+32(FP), R1

loop:
	VLD1.P 16(R2), [V2.H8]
	VZIP1  V2.H8, V2.H8, V0.H8
	VZIP2  V2.H8, V2.H8, V1.H8
	VST1.P [V0.H8, V1.H8], 32(R0)
	NEXT(8, loop)
	RET

#define ROW(v) VLD1.P (R2)(R4), [v.H8]
#define COLUMN(v) VST1.P [v.H8], (R5)(R3)

// ZIP interleaves the first four of eight vectors with the last four. Three times over, that is a transpose.
#define ZIP(a, b, c, d, e, f, g, h, s, t, u, v, w, x, y, z) \
	VZIP1 e.H8, a.H8, s.H8; VZIP2 e.H8, a.H8, t.H8; \
	VZIP1 f.H8, b.H8, u.H8; VZIP2 f.H8, b.H8, v.H8; \
	VZIP1 g.H8, c.H8, w.H8; VZIP2 g.H8, c.H8, x.H8; \
	VZIP1 h.H8, d.H8, y.H8; VZIP2 h.H8, d.H8, z.H8

TEXT ·transpose(SB), NOSPLIT, $0-40
	MOVD out+0(FP), R0
	MOVD in+8(FP), R2
	MOVD outStride+16(FP), R3
	MOVD inStride+24(FP), R4
	MOVD rows+32(FP), R1
	LSL  $1, R3
	LSL  $1, R4

loop:
	ROW(V0); ROW(V1); ROW(V2); ROW(V3); ROW(V4); ROW(V5); ROW(V6); ROW(V7)
	ZIP(V0, V1, V2, V3, V4, V5, V6, V7, V16, V17, V18, V19, V20, V21, V22, V23)
	ZIP(V16, V17, V18, V19, V20, V21, V22, V23, V0, V1, V2, V3, V4, V5, V6, V7)
	ZIP(V0, V1, V2, V3, V4, V5, V6, V7, V16, V17, V18, V19, V20, V21, V22, V23)
	MOVD R0, R5
	COLUMN(V16); COLUMN(V17); COLUMN(V18); COLUMN(V19); COLUMN(V20); COLUMN(V21); COLUMN(V22); COLUMN(V23)
	ADD  $16, R0
	NEXT(8, loop)
	RET

// FETCH puts one pixel's two upper neighbours in a lane of V4, and its two lower ones in that of V5.
#define FETCH(lane) \
	VMOV V2.S[lane], R6; \
	ADD  R6<<1, R2, R7; \
	ADD  R6<<1, R3, R8; \
	VLD1 (R7), V4.S[lane]; \
	VLD1 (R8), V5.S[lane]

TEXT ·warp(SB), NOSPLIT, $0-72
	MOVD  out_base+0(FP), R0
	MOVD  out_len+8(FP), R1
	MOVD  picture_base+24(FP), R2
	MOVD  stride+48(FP), R4
	ADD   R4<<1, R2, R3
	VDUP  R4, V25.S4
	MOVD  line+56(FP), R4
	VLD4R (R4), [V28.S4, V29.S4, V30.S4, V31.S4] // x, y and their steps
	MOVD  $0x0003000200010000, R4
	VMOV  R4, V0.D[0]
	VUXTL V0.H4, V0.S4
	MLA_S(0, 30, 28)
	MLA_S(0, 31, 29)
	VSHL  $2, V30.S4, V30.S4
	VSHL  $2, V31.S4, V31.S4
	MOVW  right+64(FP), R4
	VDUP  R4, V26.S4
	MOVW  bottom+68(FP), R4
	VDUP  R4, V27.S4
	WORDS(0, V24)

loop:
	SMAX_S(24, 28, 0)
	SMAX_S(24, 29, 1)
	SMIN_S(26, 0, 0)
	SMIN_S(27, 1, 1)
	VADD   V30.S4, V28.S4, V28.S4
	VADD   V31.S4, V29.S4, V29.S4
	VUSHR  $const_WarpBits, V0.S4, V2.S4
	VUSHR  $const_WarpBits, V1.S4, V3.S4
	MLA_S(25, 3, 2)
	VEOR   V4.B16, V4.B16, V4.B16 // so that filling their lanes does not wait for the last round
	VEOR   V5.B16, V5.B16, V5.B16
	FETCH(0); FETCH(1); FETCH(2); FETCH(3)
	VUSHR  $1, V0.H8, V0.H8
	VUSHR  $1, V1.H8, V1.H8
	VTRN1  V1.H8, V1.H8, V1.H8
	BETWEEN(4, 5, 1)
	VUSHR  $16, V4.S4, V5.S4
	BETWEEN(4, 5, 0)
	VUZP1  V4.H8, V4.H8, V6.H8
	VST1.P [V6.H4], 8(R0)
	NEXT(4, loop)
	RET

TEXT ·widen8(SB), NOSPLIT, $0-48
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD levels_base+24(FP), R2

loop:
	VLD1.P  16(R2), [V2.B16]
	VUSHLL  $(const_Bits-8), V2.B8, V0.H8
	VUSHLL2 $(const_Bits-8), V2.B16, V1.H8
	VST1.P  [V0.H8, V1.H8], 32(R0)
	NEXT(16, loop)
	RET

TEXT ·widen10(SB), NOSPLIT, $0-48
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD levels_base+24(FP), R2
	WORDS(1023, V31)

loop:
	VLD1.P 16(R2), [V0.H8]
	VUMIN  V31.H8, V0.H8, V0.H8
	VSHL   $(const_Bits-10), V0.H8, V0.H8
	VST1.P [V0.H8], 16(R0)
	NEXT(8, loop)
	RET

TEXT ·narrow8(SB), NOSPLIT, $0-48
	MOVD levels_base+0(FP), R0
	MOVD row_base+24(FP), R2
	MOVD row_len+32(FP), R1

loop:
	VLD1.P 32(R2), [V0.H8, V1.H8]
	SQRSHRUN_H(const_Bits-8, 0, 0)
	SQRSHRUN2_H(const_Bits-8, 1, 0)
	VST1.P [V0.B16], 16(R0)
	NEXT(16, loop)
	RET

TEXT ·narrow10(SB), NOSPLIT, $0-48
	MOVD levels_base+0(FP), R0
	MOVD row_base+24(FP), R2
	MOVD row_len+32(FP), R1
	WORDS(0, V31)
	WORDS(1023, V30)

loop:
	VLD1.P 16(R2), [V0.H8]
	SMAX_H(31, 0, 0)
	URSHR_H(const_Bits-10, 0, 0)
	SMIN_H(30, 0, 0)
	VST1.P [V0.H8], 16(R0)
	NEXT(8, loop)
	RET

TEXT ·pick(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R0
	MOVD out_len+8(FP), R1
	MOVD pixels_base+24(FP), R2
	MOVD shift+48(FP), R3
	NEG  R3, R3
	VDUP R3, V31.S4
	WORDS(255, V30)

loop:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	SSHL_S(31, 0, 0)
	SSHL_S(31, 1, 1)
	VUZP1  V1.H8, V0.H8, V0.H8
	VAND   V30.B16, V0.B16, V0.B16
	URSHR_H(2, 0, 1)
	VSHL   $(const_Bits-8), V0.H8, V0.H8
	VADD   V1.H8, V0.H8, V0.H8
	VST1.P [V0.H8], 16(R0)
	NEXT(8, loop)
	RET

// look's stack has, for four squares of pixels, the places of the upper row, the lower row and the colours. Their results follow.
#define UPPER 0
#define LOWER 16
#define COLOURS 32
#define RESULTS 48

#define PLACE_LUMA(v) HOLD(31, 30, v); SUB_H(29, v, 3); SQRDMULH_H(28, 3, 3); ADD_H(3, v, v); HOLD(31, 30, v)

// ACROSS interpolates a pixel's node and the next in luma, by the fractions of U and V in V16 and V17. R15 is its colour's first node.
#define ACROSS(place, v, n) \
	MOVHU  (place)(R14), R9; \
	LSR    $const_lumaShift, R9; \
	ADD    R9<<3, R15, R9; \
	MOVHU  node_stamp(R9), R16; \
	CMP    R16, R12; \
	BNE    stop; \
	VLD1.P (R9)(R19), [v.H8]; \
	VLD1.P (R9)(R20), [V5.H8]; \
	VLD1.P (R9)(R19), [V6.H8]; \
	VLD1   (R9), [V7.H8]; \
	BETWEEN(n, 5, 16); \
	BETWEEN(6, 7, 16); \
	BETWEEN(n, 6, 17)

// TWO_PIXELS stores the nodes that a row of a square becomes.
#define TWO_PIXELS(row, results) \
	ACROSS(row, V0, 0); \
	ACROSS(row+2, V1, 1); \
	VZIP1 V1.D2, V0.D2, V2.D2; \
	VZIP2 V1.D2, V0.D2, V3.D2; \
	FMOVS (row)(R14), F4; \
	VSHL  $(16-const_lumaShift), V4.H8, V4.H8; \
	VUSHR $1, V4.H8, V4.H8; \
	VZIP1 V4.H8, V4.H8, V4.H8; \
	VZIP1 V4.H8, V4.H8, V4.H8; \
	BETWEEN(2, 3, 4); \
	FMOVQ F2, (results)(R21)

TEXT ·look(SB), NOSPLIT, $176-32
	MOVD  out+0(FP), R9
	MOVD  Pair_Upper(R9), R0
	MOVD  Pair_Lower(R9), R2
	MOVD  Pair_U(R9), R3
	MOVD  Pair_V(R9), R4
	MOVD  in+8(FP), R9
	MOVD  Pair_Upper(R9), R5
	MOVD  Pair_Lower(R9), R6
	MOVD  Pair_U(R9), R7
	MOVD  Pair_V(R9), R8
	MOVD  (Pair_U+8)(R9), R1
	MOVD  table+16(FP), R9
	MOVD  Table_nodes(R9), R11
	MOVHU Table_ready(R9), R12
	MOVD  Table_vStride(R9), R22
	MOVD  Table_spacing(R9), R23
	MOVD  $work-176(SP), R13
	MOVD  $(8*const_uStride), R19
	LSL   $3, R22
	SUB   R19, R22, R20
	MOVD  $(1<<16), R9
	LSR   R23, R9
	VDUP  R9, V27.H8 // a product with this leaves only a colour's fraction
	WORDS(0, V31)
	WORDS(const_One-1, V30)
	WORDS(const_black, V29)
	WORDS(const_lumaStretch, V28)
	MOVD  $0, R10

four:
	VLD1.P 16(R5), [V0.H8]
	VLD1.P 16(R6), [V1.H8]
	VLD1.P 8(R7), [V2.H4]
	VLD1.P 8(R8), [V3.H4]
	VZIP1  V3.H8, V2.H8, V2.H8
	HOLD(31, 30, 2)
	PLACE_LUMA(0)
	PLACE_LUMA(1)
	VST1   [V0.H8, V1.H8, V2.H8], (R13)
	MOVD   R13, R14
	ADD    $RESULTS, R13, R21

square:
	MOVHU COLOURS(R14), R9
	MOVHU (COLOURS+2)(R14), R16
	LSR   R23, R9
	LSR   R23, R16
	MADD  R19, R11, R9, R15
	MADD  R22, R15, R16, R15
	FMOVS COLOURS(R14), F4
	MUL_H(27, 4, 4)
	VUSHR $1, V4.H8, V4.H8
	VDUP  V4.H[0], V16.H8
	VDUP  V4.H[1], V17.H8
	TWO_PIXELS(UPPER, 0)
	TWO_PIXELS(LOWER, 64)
	ADD   $4, R14
	ADD   $16, R21
	ADD   $1, R10
	TST   $3, R10
	BNE   square

	ADD    $RESULTS, R13, R21
	VLD4.P 64(R21), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD4   (R21), [V4.H8, V5.H8, V6.H8, V7.H8]
	VADD   V5.H8, V1.H8, V1.H8
	VADD   V6.H8, V2.H8, V2.H8
	VADDP  V2.H8, V1.H8, V1.H8
	URSHR_H(2, 1, 1)
	VST1.P [V0.H8], 16(R0)
	VST1.P [V4.H8], 16(R2)
	VST1.P V1.D[0], 8(R3)
	VST1.P V1.D[1], 8(R4)
	NEXT(4, four)

stop:
	AND  $-8, R10
	MOVD R10, found+24(FP)
	RET

#define LOW_BYTES(row, v) VLD1.P 32(row), [V4.B16, V5.B16]; VUZP1 V5.B16, V4.B16, v.B16

TEXT ·weave(SB), NOSPLIT, $0-120
	MOVD pixels_base+0(FP), R0
	MOVD red_base+24(FP), R2
	MOVD red_len+32(FP), R1
	MOVD green_base+48(FP), R3
	MOVD blue_base+72(FP), R4
	MOVD alpha_base+96(FP), R5

loop:
	LOW_BYTES(R2, V0)
	LOW_BYTES(R3, V1)
	LOW_BYTES(R4, V2)
	LOW_BYTES(R5, V3)
	VST4.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	NEXT(16, loop)
	RET
