// NEON instructions that Go's assembler lacks. Vectors are given by number, with the result last, as Go has it.
// A name ends in the size of the lanes that are read: H for 16 bits, and S for 32. With a 2, the narrower vector's upper half is meant.
#define THREE(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define TWO(code, n, d) WORD $(code | (n)<<5 | (d))

#define SQRDMULH_H(m, n, d) THREE(0x6e60b400, m, n, d)
#define SQSUB_H(m, n, d) THREE(0x4e602c00, m, n, d)
#define MUL_H(m, n, d) THREE(0x4e609c00, m, n, d)
#define SMIN_H(m, n, d) THREE(0x4e606c00, m, n, d)
#define SMAX_H(m, n, d) THREE(0x4e606400, m, n, d)
#define SMIN_S(m, n, d) THREE(0x4ea06c00, m, n, d)
#define SMAX_S(m, n, d) THREE(0x4ea06400, m, n, d)
#define SSHL_S(m, n, d) THREE(0x4ea04400, m, n, d)
#define MLA_S(m, n, d) THREE(0x4ea09400, m, n, d)
#define FDIV_S(m, n, d) THREE(0x6e20fc00, m, n, d)
#define SMULL_H(m, n, d) THREE(0x0e60c000, m, n, d)
#define SMULL2_H(m, n, d) THREE(0x4e60c000, m, n, d)
#define SMLAL_H(m, n, d) THREE(0x0e608000, m, n, d)
#define SMLAL2_H(m, n, d) THREE(0x4e608000, m, n, d)

#define SADDLP_H(n, d) TWO(0x4e602800, n, d)
#define SADALP_H(n, d) TWO(0x4e606800, n, d)
#define SCVTF_S(n, d) TWO(0x4e21d800, n, d)
#define FSQRT_S(n, d) TWO(0x6ea1f800, n, d)
#define FCVTZS_S(n, d) TWO(0x4ea1b800, n, d)
#define SQXTN_S(n, d) TWO(0x0e614800, n, d)
#define SQXTN2_S(n, d) TWO(0x4e614800, n, d)

// Shifts to the right that round, and those that narrow and saturate.
#define URSHR_H(bits, n, d) THREE(0x6f002400, 32-(bits), n, d)
#define SQSHRN_S(bits, n, d) THREE(0x0f009400, 32-(bits), n, d)
#define SQSHRN2_S(bits, n, d) THREE(0x4f009400, 32-(bits), n, d)
#define SQRSHRN_S(bits, n, d) THREE(0x0f009c00, 32-(bits), n, d)
#define SQRSHRN2_S(bits, n, d) THREE(0x4f009c00, 32-(bits), n, d)
#define SQRSHRUN_H(bits, n, d) THREE(0x2f008c00, 16-(bits), n, d)
#define SQRSHRUN2_H(bits, n, d) THREE(0x6f008c00, 16-(bits), n, d)

// The assembler has these, but a macro that takes vectors by number needs them in the same form.
#define ADD_H(m, n, d) THREE(0x4e608400, m, n, d)
#define SUB_H(m, n, d) THREE(0x6e608400, m, n, d)
