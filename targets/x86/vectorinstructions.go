package x86

// The vector opcodes.
const (
	opRECLASS = numScalarOpcodes + iota
	opVEX
	opJOIN
	opSPLIT
	opFMA

	opPADDB
	opPADDW
	opPADDD
	opPADDQ
	opPSUBB
	opPSUBW
	opPSUBD
	opPSUBQ
	opPADDSB
	opPADDSW
	opPADDUSB
	opPADDUSW
	opPSUBSB
	opPSUBSW
	opPSUBUSB
	opPSUBUSW
	opPMULLW
	opPMULHW
	opPMULHUW
	opPMULUDQ
	opPMADDWD
	opPSADBW
	opPAVGB
	opPAVGW
	opPMINUB
	opPMAXUB
	opPMINSW
	opPMAXSW
	opPAND
	opPANDN
	opPOR
	opPXOR
	opPCMPEQB
	opPCMPEQW
	opPCMPEQD
	opPCMPGTB
	opPCMPGTW
	opPCMPGTD

	opPSLLW
	opPSLLD
	opPSLLQ
	opPSRLW
	opPSRLD
	opPSRLQ
	opPSRAW
	opPSRAD
	opPSLLWI
	opPSLLDI
	opPSLLQI
	opPSRLWI
	opPSRLDI
	opPSRLQI
	opPSRAWI
	opPSRADI
	opPSLLDQ
	opPSRLDQ

	opPUNPCKLBW
	opPUNPCKLWD
	opPUNPCKLDQ
	opPUNPCKLQDQ
	opPUNPCKHBW
	opPUNPCKHWD
	opPUNPCKHDQ
	opPUNPCKHQDQ
	opPACKSSWB
	opPACKSSDW
	opPACKUSWB
	opPSHUFD
	opPSHUFLW
	opPSHUFHW
	opSHUFPS
	opSHUFPD
	opMERGESS
	opPEXTRW
	opPINSRW
	opPMOVMSKB
	opMOVMSKPS
	opMOVMSKPD

	opADDPS
	opADDPD
	opSUBPS
	opSUBPD
	opMULPS
	opMULPD
	opDIVPS
	opDIVPD
	opMINPS
	opMINPD
	opMAXPS
	opMAXPD
	opCMPPS
	opCMPPD
	opSQRTPS
	opSQRTPD
	opRCPPS
	opRSQRTPS
	opCVTDQ2PS
	opCVTPS2DQ
	opCVTTPS2DQ
	opCVTPD2PS
	opCVTPD2DQ
	opCVTTPD2DQ
	opCVTDQ2PD
	opCVTPS2PD

	opMINSS
	opMINSD
	opMAXSS
	opMAXSD
	opRCPSS
	opRSQRTSS
	opCMPSS
	opCMPSD
	opCOMISS
	opCOMISD
	opCVTSS2SI
	opCVTSD2SI
	opMASKMOVDQU
	opCLFLUSH
	opLFENCE
	opSFENCE
	opPAUSE
	opEMMS

	opPSHUFB
	opPMADDUBSW
	opPMULHRSW
	opPHADDW
	opPHADDD
	opPSIGNB
	opPSIGNW
	opPSIGND
	opPACKUSDW
	opAESENC
	opAESENCLAST
	opAESDEC
	opAESDECLAST
	opAESIMC
	opAESKEYGENASSIST
	opPCLMULQDQ
	opROUNDPS
	opROUNDPD
	opPHADDSW
	opPHSUBW
	opPHSUBD
	opPHSUBSW
	opHADDPS
	opHADDPD
	opHSUBPS
	opHSUBPD
	opADDSUBPS
	opADDSUBPD
	opPBLENDVB
	opBLENDVPS
	opBLENDVPD
	opPTEST
	opDPPS
	opDPPD
	opINSERTPS
	opMPSADBW
	opPHMINPOSUW
	opROUNDSS
	opROUNDSD
	opPCMPESTRM
	opPCMPESTRI
	opPCMPISTRM
	opPCMPISTRI
	opSHA1NEXTE
	opSHA1MSG1
	opSHA1MSG2
	opSHA1RNDS4
	opSHA256RNDS2
	opSHA256MSG1
	opSHA256MSG2
	opRDRAND
	opRDSEED
	opCRC32
	opCRC32Q
	opADC
	opSBB
	opRDTSCP
	opRDPMC
	opXGETBV
	opGF2P8MULB
	opGF2P8AFFINEQB
	opGF2P8AFFINEINVQB
	opVZEROUPPER

	numOpcodes
)

// vectorSpecs goes on from scalarSpecs, in the order of the opcodes.
var vectorSpecs = [numOpcodes - numScalarOpcodes]spec{
	// Pseudo-instructions. The first moves between a scalar and a vector, unless they
	// have one register; vex.go, wide.go and latermath.go explain the rest.
	opRECLASS - numScalarOpcodes: {"reclass", "", "", 0},
	opVEX - numScalarOpcodes:     {"vex", "", "", constrained | ordered | writesFlags},
	opJOIN - numScalarOpcodes:    {"join", "", "", ordered},
	opSPLIT - numScalarOpcodes:   {"split", "", "", constrained | ordered},
	opFMA - numScalarOpcodes:     {"fma", "", "", 0},

	// Integer arithmetic.
	opPADDB - numScalarOpcodes:   {"paddb", "66 0F FC /r", "x, xp", commutes},
	opPADDW - numScalarOpcodes:   {"paddw", "66 0F FD /r", "x, xp", commutes},
	opPADDD - numScalarOpcodes:   {"paddd", "66 0F FE /r", "x, xp", commutes},
	opPADDQ - numScalarOpcodes:   {"paddq", "66 0F D4 /r", "x, xp", commutes},
	opPSUBB - numScalarOpcodes:   {"psubb", "66 0F F8 /r", "x, xp", 0},
	opPSUBW - numScalarOpcodes:   {"psubw", "66 0F F9 /r", "x, xp", 0},
	opPSUBD - numScalarOpcodes:   {"psubd", "66 0F FA /r", "x, xp", 0},
	opPSUBQ - numScalarOpcodes:   {"psubq", "66 0F FB /r", "x, xp", 0},
	opPADDSB - numScalarOpcodes:  {"paddsb", "66 0F EC /r", "x, xp", commutes},
	opPADDSW - numScalarOpcodes:  {"paddsw", "66 0F ED /r", "x, xp", commutes},
	opPADDUSB - numScalarOpcodes: {"paddusb", "66 0F DC /r", "x, xp", commutes},
	opPADDUSW - numScalarOpcodes: {"paddusw", "66 0F DD /r", "x, xp", commutes},
	opPSUBSB - numScalarOpcodes:  {"psubsb", "66 0F E8 /r", "x, xp", 0},
	opPSUBSW - numScalarOpcodes:  {"psubsw", "66 0F E9 /r", "x, xp", 0},
	opPSUBUSB - numScalarOpcodes: {"psubusb", "66 0F D8 /r", "x, xp", 0},
	opPSUBUSW - numScalarOpcodes: {"psubusw", "66 0F D9 /r", "x, xp", 0},
	opPMULLW - numScalarOpcodes:  {"pmullw", "66 0F D5 /r", "x, xp", commutes},
	opPMULHW - numScalarOpcodes:  {"pmulhw", "66 0F E5 /r", "x, xp", commutes},
	opPMULHUW - numScalarOpcodes: {"pmulhuw", "66 0F E4 /r", "x, xp", commutes},
	opPMULUDQ - numScalarOpcodes: {"pmuludq", "66 0F F4 /r", "x, xp", commutes},
	opPMADDWD - numScalarOpcodes: {"pmaddwd", "66 0F F5 /r", "x, xp", commutes},
	opPSADBW - numScalarOpcodes:  {"psadbw", "66 0F F6 /r", "x, xp", commutes},
	opPAVGB - numScalarOpcodes:   {"pavgb", "66 0F E0 /r", "x, xp", commutes},
	opPAVGW - numScalarOpcodes:   {"pavgw", "66 0F E3 /r", "x, xp", commutes},
	opPMINUB - numScalarOpcodes:  {"pminub", "66 0F DA /r", "x, xp", commutes},
	opPMAXUB - numScalarOpcodes:  {"pmaxub", "66 0F DE /r", "x, xp", commutes},
	opPMINSW - numScalarOpcodes:  {"pminsw", "66 0F EA /r", "x, xp", commutes},
	opPMAXSW - numScalarOpcodes:  {"pmaxsw", "66 0F EE /r", "x, xp", commutes},
	opPAND - numScalarOpcodes:    {"pand", "66 0F DB /r", "x, xp", commutes},
	opPANDN - numScalarOpcodes:   {"pandn", "66 0F DF /r", "x, xp", 0},
	opPOR - numScalarOpcodes:     {"por", "66 0F EB /r", "x, xp", commutes},
	opPXOR - numScalarOpcodes:    {"pxor", "66 0F EF /r", "x, xp", commutes},
	opPCMPEQB - numScalarOpcodes: {"pcmpeqb", "66 0F 74 /r", "x, xp", commutes},
	opPCMPEQW - numScalarOpcodes: {"pcmpeqw", "66 0F 75 /r", "x, xp", commutes},
	opPCMPEQD - numScalarOpcodes: {"pcmpeqd", "66 0F 76 /r", "x, xp", commutes},
	opPCMPGTB - numScalarOpcodes: {"pcmpgtb", "66 0F 64 /r", "x, xp", 0},
	opPCMPGTW - numScalarOpcodes: {"pcmpgtw", "66 0F 65 /r", "x, xp", 0},
	opPCMPGTD - numScalarOpcodes: {"pcmpgtd", "66 0F 66 /r", "x, xp", 0},

	// Shifts by the low 64 bits of a register, or with I by an immediate.
	opPSLLW - numScalarOpcodes:  {"psllw", "66 0F F1 /r", "x, xp", 0},
	opPSLLD - numScalarOpcodes:  {"pslld", "66 0F F2 /r", "x, xp", 0},
	opPSLLQ - numScalarOpcodes:  {"psllq", "66 0F F3 /r", "x, xp", 0},
	opPSRLW - numScalarOpcodes:  {"psrlw", "66 0F D1 /r", "x, xp", 0},
	opPSRLD - numScalarOpcodes:  {"psrld", "66 0F D2 /r", "x, xp", 0},
	opPSRLQ - numScalarOpcodes:  {"psrlq", "66 0F D3 /r", "x, xp", 0},
	opPSRAW - numScalarOpcodes:  {"psraw", "66 0F E1 /r", "x, xp", 0},
	opPSRAD - numScalarOpcodes:  {"psrad", "66 0F E2 /r", "x, xp", 0},
	opPSLLWI - numScalarOpcodes: {"psllw", "66 0F 71 /6 ib", "xr, i", 0},
	opPSLLDI - numScalarOpcodes: {"pslld", "66 0F 72 /6 ib", "xr, i", 0},
	opPSLLQI - numScalarOpcodes: {"psllq", "66 0F 73 /6 ib", "xr, i", 0},
	opPSRLWI - numScalarOpcodes: {"psrlw", "66 0F 71 /2 ib", "xr, i", 0},
	opPSRLDI - numScalarOpcodes: {"psrld", "66 0F 72 /2 ib", "xr, i", 0},
	opPSRLQI - numScalarOpcodes: {"psrlq", "66 0F 73 /2 ib", "xr, i", 0},
	opPSRAWI - numScalarOpcodes: {"psraw", "66 0F 71 /4 ib", "xr, i", 0},
	opPSRADI - numScalarOpcodes: {"psrad", "66 0F 72 /4 ib", "xr, i", 0},
	opPSLLDQ - numScalarOpcodes: {"pslldq", "66 0F 73 /7 ib", "xr, i", 0},
	opPSRLDQ - numScalarOpcodes: {"psrldq", "66 0F 73 /3 ib", "xr, i", 0},

	// Moves of lanes.
	opPUNPCKLBW - numScalarOpcodes:  {"punpcklbw", "66 0F 60 /r", "x, xp", 0},
	opPUNPCKLWD - numScalarOpcodes:  {"punpcklwd", "66 0F 61 /r", "x, xp", 0},
	opPUNPCKLDQ - numScalarOpcodes:  {"punpckldq", "66 0F 62 /r", "x, xp", 0},
	opPUNPCKLQDQ - numScalarOpcodes: {"punpcklqdq", "66 0F 6C /r", "x, xp", 0},
	opPUNPCKHBW - numScalarOpcodes:  {"punpckhbw", "66 0F 68 /r", "x, xp", 0},
	opPUNPCKHWD - numScalarOpcodes:  {"punpckhwd", "66 0F 69 /r", "x, xp", 0},
	opPUNPCKHDQ - numScalarOpcodes:  {"punpckhdq", "66 0F 6A /r", "x, xp", 0},
	opPUNPCKHQDQ - numScalarOpcodes: {"punpckhqdq", "66 0F 6D /r", "x, xp", 0},
	opPACKSSWB - numScalarOpcodes:   {"packsswb", "66 0F 63 /r", "x, xp", 0},
	opPACKSSDW - numScalarOpcodes:   {"packssdw", "66 0F 6B /r", "x, xp", 0},
	opPACKUSWB - numScalarOpcodes:   {"packuswb", "66 0F 67 /r", "x, xp", 0},
	opPSHUFD - numScalarOpcodes:     {"pshufd", "66 0F 70 /r ib", "=x, xp, i", 0},
	opPSHUFLW - numScalarOpcodes:    {"pshuflw", "F2 0F 70 /r ib", "=x, xp, i", 0},
	opPSHUFHW - numScalarOpcodes:    {"pshufhw", "F3 0F 70 /r ib", "=x, xp, i", 0},
	opSHUFPS - numScalarOpcodes:     {"shufps", "0F C6 /r ib", "x, xp, i", 0},
	opSHUFPD - numScalarOpcodes:     {"shufpd", "66 0F C6 /r ib", "x, xp, i", 0},
	opMERGESS - numScalarOpcodes:    {"movss", "F3 0F 10 /r", "x, xr", 0},
	opPEXTRW - numScalarOpcodes:     {"pextrw", "66 0F C5 /r ib", "=r32, xr, i", 0},
	opPINSRW - numScalarOpcodes:     {"pinsrw", "66 0F C4 /r ib", "x, rr32, i", 0},
	opPMOVMSKB - numScalarOpcodes:   {"pmovmskb", "66 0F D7 /r", "=r32, xr", 0},
	opMOVMSKPS - numScalarOpcodes:   {"movmskps", "0F 50 /r", "=r32, xr", 0},
	opMOVMSKPD - numScalarOpcodes:   {"movmskpd", "66 0F 50 /r", "=r32, xr", 0},

	// Packed floating point.
	opADDPS - numScalarOpcodes:     {"addps", "0F 58 /r", "x, xp", commutes},
	opADDPD - numScalarOpcodes:     {"addpd", "66 0F 58 /r", "x, xp", commutes},
	opSUBPS - numScalarOpcodes:     {"subps", "0F 5C /r", "x, xp", 0},
	opSUBPD - numScalarOpcodes:     {"subpd", "66 0F 5C /r", "x, xp", 0},
	opMULPS - numScalarOpcodes:     {"mulps", "0F 59 /r", "x, xp", commutes},
	opMULPD - numScalarOpcodes:     {"mulpd", "66 0F 59 /r", "x, xp", commutes},
	opDIVPS - numScalarOpcodes:     {"divps", "0F 5E /r", "x, xp", 0},
	opDIVPD - numScalarOpcodes:     {"divpd", "66 0F 5E /r", "x, xp", 0},
	opMINPS - numScalarOpcodes:     {"minps", "0F 5D /r", "x, xp", 0},
	opMINPD - numScalarOpcodes:     {"minpd", "66 0F 5D /r", "x, xp", 0},
	opMAXPS - numScalarOpcodes:     {"maxps", "0F 5F /r", "x, xp", 0},
	opMAXPD - numScalarOpcodes:     {"maxpd", "66 0F 5F /r", "x, xp", 0},
	opCMPPS - numScalarOpcodes:     {"cmpps", "0F C2 /r ib", "x, xp, i", 0},
	opCMPPD - numScalarOpcodes:     {"cmppd", "66 0F C2 /r ib", "x, xp, i", 0},
	opSQRTPS - numScalarOpcodes:    {"sqrtps", "0F 51 /r", "=x, xp", 0},
	opSQRTPD - numScalarOpcodes:    {"sqrtpd", "66 0F 51 /r", "=x, xp", 0},
	opRCPPS - numScalarOpcodes:     {"rcpps", "0F 53 /r", "=x, xp", 0},
	opRSQRTPS - numScalarOpcodes:   {"rsqrtps", "0F 52 /r", "=x, xp", 0},
	opCVTDQ2PS - numScalarOpcodes:  {"cvtdq2ps", "0F 5B /r", "=x, xp", 0},
	opCVTPS2DQ - numScalarOpcodes:  {"cvtps2dq", "66 0F 5B /r", "=x, xp", 0},
	opCVTTPS2DQ - numScalarOpcodes: {"cvttps2dq", "F3 0F 5B /r", "=x, xp", 0},
	opCVTPD2PS - numScalarOpcodes:  {"cvtpd2ps", "66 0F 5A /r", "=x, xp", 0},
	opCVTPD2DQ - numScalarOpcodes:  {"cvtpd2dq", "F2 0F E6 /r", "=x, xp", 0},
	opCVTTPD2DQ - numScalarOpcodes: {"cvttpd2dq", "66 0F E6 /r", "=x, xp", 0},
	opCVTDQ2PD - numScalarOpcodes:  {"cvtdq2pd", "F3 0F E6 /r", "=x, xm", 0},
	opCVTPS2PD - numScalarOpcodes:  {"cvtps2pd", "0F 5A /r", "=x, xm", 0},

	// The rest serve intrinsics alone.
	opMINSS - numScalarOpcodes:      {"minss", "F3 0F 5D /r", "x, xm", 0},
	opMINSD - numScalarOpcodes:      {"minsd", "F2 0F 5D /r", "x, xm", 0},
	opMAXSS - numScalarOpcodes:      {"maxss", "F3 0F 5F /r", "x, xm", 0},
	opMAXSD - numScalarOpcodes:      {"maxsd", "F2 0F 5F /r", "x, xm", 0},
	opRCPSS - numScalarOpcodes:      {"rcpss", "F3 0F 53 /r", "x, xm", 0},
	opRSQRTSS - numScalarOpcodes:    {"rsqrtss", "F3 0F 52 /r", "x, xm", 0},
	opCMPSS - numScalarOpcodes:      {"cmpss", "F3 0F C2 /r ib", "x, xm, i", 0},
	opCMPSD - numScalarOpcodes:      {"cmpsd", "F2 0F C2 /r ib", "x, xm, i", 0},
	opCOMISS - numScalarOpcodes:     {"comiss", "0F 2F /r", "x, xm", writesFlags},
	opCOMISD - numScalarOpcodes:     {"comisd", "66 0F 2F /r", "x, xm", writesFlags},
	opCVTSS2SI - numScalarOpcodes:   {"cvtss2si?", "F3 0F 2D /r long", "=r, xm", 0},
	opCVTSD2SI - numScalarOpcodes:   {"cvtsd2si?", "F2 0F 2D /r long", "=r, xm", 0},
	opMASKMOVDQU - numScalarOpcodes: {"maskmovdqu", "66 0F F7 /r", "x, xr", constrained | ordered},
	opCLFLUSH - numScalarOpcodes:    {"clflush", "0F AE /7", "m", ordered},
	opLFENCE - numScalarOpcodes:     {"lfence", "0F AE E8", "", ordered},
	opSFENCE - numScalarOpcodes:     {"sfence", "0F AE F8", "", ordered},
	opPAUSE - numScalarOpcodes:      {"pause", "F3 90", "", ordered},
	opEMMS - numScalarOpcodes:       {"emms", "0F 77", "", ordered | usesX87Stack},

	// Beyond SSE2, for the functions that call their intrinsics.
	opPSHUFB - numScalarOpcodes:           {"pshufb", "66 0F 38 00 /r", "x, xp", 0},
	opPMADDUBSW - numScalarOpcodes:        {"pmaddubsw", "66 0F 38 04 /r", "x, xp", 0},
	opPMULHRSW - numScalarOpcodes:         {"pmulhrsw", "66 0F 38 0B /r", "x, xp", 0},
	opPHADDW - numScalarOpcodes:           {"phaddw", "66 0F 38 01 /r", "x, xp", 0},
	opPHADDD - numScalarOpcodes:           {"phaddd", "66 0F 38 02 /r", "x, xp", 0},
	opPSIGNB - numScalarOpcodes:           {"psignb", "66 0F 38 08 /r", "x, xp", 0},
	opPSIGNW - numScalarOpcodes:           {"psignw", "66 0F 38 09 /r", "x, xp", 0},
	opPSIGND - numScalarOpcodes:           {"psignd", "66 0F 38 0A /r", "x, xp", 0},
	opPACKUSDW - numScalarOpcodes:         {"packusdw", "66 0F 38 2B /r", "x, xp", 0},
	opAESENC - numScalarOpcodes:           {"aesenc", "66 0F 38 DC /r", "x, xp", 0},
	opAESENCLAST - numScalarOpcodes:       {"aesenclast", "66 0F 38 DD /r", "x, xp", 0},
	opAESDEC - numScalarOpcodes:           {"aesdec", "66 0F 38 DE /r", "x, xp", 0},
	opAESDECLAST - numScalarOpcodes:       {"aesdeclast", "66 0F 38 DF /r", "x, xp", 0},
	opAESIMC - numScalarOpcodes:           {"aesimc", "66 0F 38 DB /r", "=x, xp", 0},
	opAESKEYGENASSIST - numScalarOpcodes:  {"aeskeygenassist", "66 0F 3A DF /r ib", "=x, xp, i", 0},
	opPCLMULQDQ - numScalarOpcodes:        {"pclmulqdq", "66 0F 3A 44 /r ib", "x, xp, i", 0},
	opROUNDPS - numScalarOpcodes:          {"roundps", "66 0F 3A 08 /r ib", "=x, xp, i", 0},
	opROUNDPD - numScalarOpcodes:          {"roundpd", "66 0F 3A 09 /r ib", "=x, xp, i", 0},
	opPHADDSW - numScalarOpcodes:          {"phaddsw", "66 0F 38 03 /r", "x, xp", 0},
	opPHSUBW - numScalarOpcodes:           {"phsubw", "66 0F 38 05 /r", "x, xp", 0},
	opPHSUBD - numScalarOpcodes:           {"phsubd", "66 0F 38 06 /r", "x, xp", 0},
	opPHSUBSW - numScalarOpcodes:          {"phsubsw", "66 0F 38 07 /r", "x, xp", 0},
	opHADDPS - numScalarOpcodes:           {"haddps", "F2 0F 7C /r", "x, xp", 0},
	opHADDPD - numScalarOpcodes:           {"haddpd", "66 0F 7C /r", "x, xp", 0},
	opHSUBPS - numScalarOpcodes:           {"hsubps", "F2 0F 7D /r", "x, xp", 0},
	opHSUBPD - numScalarOpcodes:           {"hsubpd", "66 0F 7D /r", "x, xp", 0},
	opADDSUBPS - numScalarOpcodes:         {"addsubps", "F2 0F D0 /r", "x, xp", 0},
	opADDSUBPD - numScalarOpcodes:         {"addsubpd", "66 0F D0 /r", "x, xp", 0},
	opPBLENDVB - numScalarOpcodes:         {"pblendvb", "66 0F 38 10 /r", "x, xp", constrained},
	opBLENDVPS - numScalarOpcodes:         {"blendvps", "66 0F 38 14 /r", "x, xp", constrained},
	opBLENDVPD - numScalarOpcodes:         {"blendvpd", "66 0F 38 15 /r", "x, xp", constrained},
	opPTEST - numScalarOpcodes:            {"ptest", "66 0F 38 17 /r", "x, xp", writesFlags},
	opDPPS - numScalarOpcodes:             {"dpps", "66 0F 3A 40 /r ib", "x, xp, i", 0},
	opDPPD - numScalarOpcodes:             {"dppd", "66 0F 3A 41 /r ib", "x, xp, i", 0},
	opINSERTPS - numScalarOpcodes:         {"insertps", "66 0F 3A 21 /r ib", "x, xr, i", 0},
	opMPSADBW - numScalarOpcodes:          {"mpsadbw", "66 0F 3A 42 /r ib", "x, xp, i", 0},
	opPHMINPOSUW - numScalarOpcodes:       {"phminposuw", "66 0F 38 41 /r", "=x, xp", 0},
	opROUNDSS - numScalarOpcodes:          {"roundss", "66 0F 3A 0A /r ib", "x, xm, i", 0},
	opROUNDSD - numScalarOpcodes:          {"roundsd", "66 0F 3A 0B /r ib", "x, xm, i", 0},
	opPCMPESTRM - numScalarOpcodes:        {"pcmpestrm", "66 0F 3A 60 /r ib", "x, xp, i", constrained | writesFlags},
	opPCMPESTRI - numScalarOpcodes:        {"pcmpestri", "66 0F 3A 61 /r ib", "x, xp, i", constrained | writesFlags},
	opPCMPISTRM - numScalarOpcodes:        {"pcmpistrm", "66 0F 3A 62 /r ib", "x, xp, i", constrained | writesFlags},
	opPCMPISTRI - numScalarOpcodes:        {"pcmpistri", "66 0F 3A 63 /r ib", "x, xp, i", constrained | writesFlags},
	opSHA1NEXTE - numScalarOpcodes:        {"sha1nexte", "0F 38 C8 /r", "x, xp", 0},
	opSHA1MSG1 - numScalarOpcodes:         {"sha1msg1", "0F 38 C9 /r", "x, xp", 0},
	opSHA1MSG2 - numScalarOpcodes:         {"sha1msg2", "0F 38 CA /r", "x, xp", 0},
	opSHA1RNDS4 - numScalarOpcodes:        {"sha1rnds4", "0F 3A CC /r ib", "x, xp, i", 0},
	opSHA256RNDS2 - numScalarOpcodes:      {"sha256rnds2", "0F 38 CB /r", "x, xp", constrained},
	opSHA256MSG1 - numScalarOpcodes:       {"sha256msg1", "0F 38 CC /r", "x, xp", 0},
	opSHA256MSG2 - numScalarOpcodes:       {"sha256msg2", "0F 38 CD /r", "x, xp", 0},
	opRDRAND - numScalarOpcodes:           {"rdrand %rax", "48 0F C7 F0", "", constrained | ordered | writesFlags},
	opRDSEED - numScalarOpcodes:           {"rdseed %rax", "48 0F C7 F8", "", constrained | ordered | writesFlags},
	opCRC32 - numScalarOpcodes:            {"crc32?", "F2 0F 38 F1 w /r", "r32, rm", 0},
	opCRC32Q - numScalarOpcodes:           {"crc32q", "F2 W 0F 38 F1 /r", "r64, rm64", 0},
	opADC - numScalarOpcodes:              {"adc?", "13 w /r", "r, rm", readsFlags | writesFlags},
	opSBB - numScalarOpcodes:              {"sbb?", "1B w /r", "r, rm", readsFlags | writesFlags},
	opRDTSCP - numScalarOpcodes:           {"rdtscp", "0F 01 F9", "", constrained | ordered},
	opRDPMC - numScalarOpcodes:            {"rdpmc", "0F 33", "", constrained | ordered},
	opXGETBV - numScalarOpcodes:           {"xgetbv", "0F 01 D0", "", constrained | ordered},
	opGF2P8MULB - numScalarOpcodes:        {"gf2p8mulb", "66 0F 38 CF /r", "x, xp", 0},
	opGF2P8AFFINEQB - numScalarOpcodes:    {"gf2p8affineqb", "66 0F 3A CE /r ib", "x, xp, i", 0},
	opGF2P8AFFINEINVQB - numScalarOpcodes: {"gf2p8affineinvqb", "66 0F 3A CF /r ib", "x, xp, i", 0},
	opVZEROUPPER - numScalarOpcodes:       {"vzeroupper", "C5 F8 77", "", ordered},
}
