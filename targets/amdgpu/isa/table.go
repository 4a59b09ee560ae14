// Code generated from instructions.txt by go generate. DO NOT EDIT.

package isa

// The instructions, named as in assembly text.
const (
	SAddU32                  = firstSOP2 + 0
	SAddI32                  = firstSOP2 + 2
	SAbsdiffI32              = firstSOP2 + 6
	SMinI32                  = firstSOP2 + 18
	SMinU32                  = firstSOP2 + 19
	SMaxI32                  = firstSOP2 + 20
	SMaxU32                  = firstSOP2 + 21
	SAndB32                  = firstSOP2 + 22
	SAndB64                  = firstSOP2 + 23
	SOrB32                   = firstSOP2 + 24
	SOrB64                   = firstSOP2 + 25
	SXorB32                  = firstSOP2 + 26
	SXorB64                  = firstSOP2 + 27
	SNandB32                 = firstSOP2 + 28
	SNandB64                 = firstSOP2 + 29
	SNorB32                  = firstSOP2 + 30
	SNorB64                  = firstSOP2 + 31
	SXnorB32                 = firstSOP2 + 32
	SXnorB64                 = firstSOP2 + 33
	SSubU32                  = firstSOP2 + 1
	SSubI32                  = firstSOP2 + 3
	SLshl1AddU32             = firstSOP2 + 14
	SLshl2AddU32             = firstSOP2 + 15
	SLshl3AddU32             = firstSOP2 + 16
	SLshl4AddU32             = firstSOP2 + 17
	SAndNot1B32              = firstSOP2 + 34
	SAndNot1B64              = firstSOP2 + 35
	SOrNot1B32               = firstSOP2 + 36
	SOrNot1B64               = firstSOP2 + 37
	SAddcU32                 = firstSOP2 + 4
	SSubbU32                 = firstSOP2 + 5
	SLshlB32                 = firstSOP2 + 8
	SLshlB64                 = firstSOP2 + 9
	SLshrB32                 = firstSOP2 + 10
	SLshrB64                 = firstSOP2 + 11
	SAshrI32                 = firstSOP2 + 12
	SAshrI64                 = firstSOP2 + 13
	SBfeU32                  = firstSOP2 + 38
	SBfeI32                  = firstSOP2 + 39
	SBfeU64                  = firstSOP2 + 40
	SBfeI64                  = firstSOP2 + 41
	SBfmB32                  = firstSOP2 + 42
	SBfmB64                  = firstSOP2 + 43
	SPackLlB32B16            = firstSOP2 + 50
	SPackLhB32B16            = firstSOP2 + 51
	SPackHhB32B16            = firstSOP2 + 52
	SPackHlB32B16            = firstSOP2 + 53
	SMulI32                  = firstSOP2 + 44
	SMulHiU32                = firstSOP2 + 45
	SMulHiI32                = firstSOP2 + 46
	SCselectB32              = firstSOP2 + 48
	SCselectB64              = firstSOP2 + 49
	SMovkI32                 = firstSOPK + 0
	SGetregB32               = firstSOPK + 17
	SCmovkI32                = firstSOPK + 2
	SCmpkEqI32               = firstSOPK + 3
	SCmpkLgI32               = firstSOPK + 4
	SCmpkGtI32               = firstSOPK + 5
	SCmpkGeI32               = firstSOPK + 6
	SCmpkLtI32               = firstSOPK + 7
	SCmpkLeI32               = firstSOPK + 8
	SCmpkEqU32               = firstSOPK + 9
	SCmpkLgU32               = firstSOPK + 10
	SCmpkGtU32               = firstSOPK + 11
	SCmpkGeU32               = firstSOPK + 12
	SCmpkLtU32               = firstSOPK + 13
	SCmpkLeU32               = firstSOPK + 14
	SAddkI32                 = firstSOPK + 15
	SMulkI32                 = firstSOPK + 16
	SSetregB32               = firstSOPK + 18
	SWaitcntVscnt            = firstSOPK + 24
	SWaitcntVmcnt            = firstSOPK + 25
	SWaitcntExpcnt           = firstSOPK + 26
	SWaitcntLgkmcnt          = firstSOPK + 27
	SSetregImm32B32          = firstSOPK + 19
	SCallB64                 = firstSOPK + 20
	SMovB32                  = firstSOP1 + 0
	SMovB64                  = firstSOP1 + 1
	SBrevB32                 = firstSOP1 + 4
	SBrevB64                 = firstSOP1 + 5
	SCmovB32                 = firstSOP1 + 2
	SCmovB64                 = firstSOP1 + 3
	SCtzI32B32               = firstSOP1 + 8
	SCtzI32B64               = firstSOP1 + 9
	SClzI32U32               = firstSOP1 + 10
	SClzI32U64               = firstSOP1 + 11
	SClsI32                  = firstSOP1 + 12
	SClsI32I64               = firstSOP1 + 13
	SSextI32I8               = firstSOP1 + 14
	SSextI32I16              = firstSOP1 + 15
	SBitreplicateB64B32      = firstSOP1 + 20
	SBitset0B32              = firstSOP1 + 16
	SBitset0B64              = firstSOP1 + 17
	SBitset1B32              = firstSOP1 + 18
	SBitset1B64              = firstSOP1 + 19
	SAbsI32                  = firstSOP1 + 21
	SBcnt0I32B32             = firstSOP1 + 22
	SBcnt0I32B64             = firstSOP1 + 23
	SBcnt1I32B32             = firstSOP1 + 24
	SBcnt1I32B64             = firstSOP1 + 25
	SNotB32                  = firstSOP1 + 30
	SNotB64                  = firstSOP1 + 31
	SAndSaveexecB32          = firstSOP1 + 32
	SOrSaveexecB32           = firstSOP1 + 34
	SXorSaveexecB32          = firstSOP1 + 36
	SNandSaveexecB32         = firstSOP1 + 38
	SNorSaveexecB32          = firstSOP1 + 40
	SXnorSaveexecB32         = firstSOP1 + 42
	SAndNot0SaveexecB32      = firstSOP1 + 44
	SOrNot0SaveexecB32       = firstSOP1 + 46
	SAndNot1SaveexecB32      = firstSOP1 + 48
	SOrNot1SaveexecB32       = firstSOP1 + 50
	SAndNot0WrexecB32        = firstSOP1 + 52
	SAndNot1WrexecB32        = firstSOP1 + 54
	SMovrelsB32              = firstSOP1 + 64
	SMovrelsB64              = firstSOP1 + 65
	SMovreldB32              = firstSOP1 + 66
	SMovreldB64              = firstSOP1 + 67
	SGetpcB64                = firstSOP1 + 71
	SSetpcB64                = firstSOP1 + 72
	SSwappcB64               = firstSOP1 + 73
	SSendmsgRtnB32           = firstSOP1 + 76
	SSendmsgRtnB64           = firstSOP1 + 77
	SCmpEqI32                = firstSOPC + 0
	SCmpLgI32                = firstSOPC + 1
	SCmpGtI32                = firstSOPC + 2
	SCmpGeI32                = firstSOPC + 3
	SCmpLtI32                = firstSOPC + 4
	SCmpLeI32                = firstSOPC + 5
	SCmpEqU32                = firstSOPC + 6
	SCmpLgU32                = firstSOPC + 7
	SCmpGtU32                = firstSOPC + 8
	SCmpGeU32                = firstSOPC + 9
	SCmpLtU32                = firstSOPC + 10
	SCmpLeU32                = firstSOPC + 11
	SCmpEqU64                = firstSOPC + 16
	SCmpLgU64                = firstSOPC + 17
	SBitcmp0B32              = firstSOPC + 12
	SBitcmp1B32              = firstSOPC + 13
	SBitcmp0B64              = firstSOPC + 14
	SBitcmp1B64              = firstSOPC + 15
	SNop                     = firstSOPP + 0
	SSethalt                 = firstSOPP + 2
	SSleep                   = firstSOPP + 3
	SSetInstPrefetchDistance = firstSOPP + 4
	SClause                  = firstSOPP + 5
	SDelayAlu                = firstSOPP + 7
	SWaitcntDepctr           = firstSOPP + 8
	SWaitcnt                 = firstSOPP + 9
	STrap                    = firstSOPP + 16
	SRoundMode               = firstSOPP + 17
	SDenormMode              = firstSOPP + 18
	SSetprio                 = firstSOPP + 53
	SSendmsg                 = firstSOPP + 54
	SCodeEnd                 = firstSOPP + 31
	SEndpgm                  = firstSOPP + 48
	SBranch                  = firstSOPP + 32
	SCbranchScc0             = firstSOPP + 33
	SCbranchScc1             = firstSOPP + 34
	SCbranchVccz             = firstSOPP + 35
	SCbranchVccnz            = firstSOPP + 36
	SCbranchExecz            = firstSOPP + 37
	SCbranchExecnz           = firstSOPP + 38
	SBarrier                 = firstSOPP + 61
	SLoadB32                 = firstSMEM + 0
	SLoadB64                 = firstSMEM + 1
	SLoadB128                = firstSMEM + 2
	SLoadB256                = firstSMEM + 3
	SLoadB512                = firstSMEM + 4
	SGl1Inv                  = firstSMEM + 32
	SDcacheInv               = firstSMEM + 33
	VCmpFF16                 = firstVOPC + 0
	VCmpLtF16                = firstVOPC + 1
	VCmpEqF16                = firstVOPC + 2
	VCmpLeF16                = firstVOPC + 3
	VCmpGtF16                = firstVOPC + 4
	VCmpLgF16                = firstVOPC + 5
	VCmpGeF16                = firstVOPC + 6
	VCmpOF16                 = firstVOPC + 7
	VCmpUF16                 = firstVOPC + 8
	VCmpNgeF16               = firstVOPC + 9
	VCmpNlgF16               = firstVOPC + 10
	VCmpNgtF16               = firstVOPC + 11
	VCmpNleF16               = firstVOPC + 12
	VCmpNeqF16               = firstVOPC + 13
	VCmpNltF16               = firstVOPC + 14
	VCmpTF16                 = firstVOPC + 15
	VCmpFF32                 = firstVOPC + 16
	VCmpLtF32                = firstVOPC + 17
	VCmpEqF32                = firstVOPC + 18
	VCmpLeF32                = firstVOPC + 19
	VCmpGtF32                = firstVOPC + 20
	VCmpLgF32                = firstVOPC + 21
	VCmpGeF32                = firstVOPC + 22
	VCmpOF32                 = firstVOPC + 23
	VCmpUF32                 = firstVOPC + 24
	VCmpNgeF32               = firstVOPC + 25
	VCmpNlgF32               = firstVOPC + 26
	VCmpNgtF32               = firstVOPC + 27
	VCmpNleF32               = firstVOPC + 28
	VCmpNeqF32               = firstVOPC + 29
	VCmpNltF32               = firstVOPC + 30
	VCmpTF32                 = firstVOPC + 31
	VCmpLtI16                = firstVOPC + 49
	VCmpEqI16                = firstVOPC + 50
	VCmpLeI16                = firstVOPC + 51
	VCmpGtI16                = firstVOPC + 52
	VCmpNeI16                = firstVOPC + 53
	VCmpGeI16                = firstVOPC + 54
	VCmpLtU16                = firstVOPC + 57
	VCmpEqU16                = firstVOPC + 58
	VCmpLeU16                = firstVOPC + 59
	VCmpGtU16                = firstVOPC + 60
	VCmpNeU16                = firstVOPC + 61
	VCmpGeU16                = firstVOPC + 62
	VCmpFI32                 = firstVOPC + 64
	VCmpLtI32                = firstVOPC + 65
	VCmpEqI32                = firstVOPC + 66
	VCmpLeI32                = firstVOPC + 67
	VCmpGtI32                = firstVOPC + 68
	VCmpNeI32                = firstVOPC + 69
	VCmpGeI32                = firstVOPC + 70
	VCmpTI32                 = firstVOPC + 71
	VCmpFU32                 = firstVOPC + 72
	VCmpLtU32                = firstVOPC + 73
	VCmpEqU32                = firstVOPC + 74
	VCmpLeU32                = firstVOPC + 75
	VCmpGtU32                = firstVOPC + 76
	VCmpNeU32                = firstVOPC + 77
	VCmpGeU32                = firstVOPC + 78
	VCmpTU32                 = firstVOPC + 79
	VCmpFF64                 = firstVOPC + 32
	VCmpLtF64                = firstVOPC + 33
	VCmpEqF64                = firstVOPC + 34
	VCmpLeF64                = firstVOPC + 35
	VCmpGtF64                = firstVOPC + 36
	VCmpLgF64                = firstVOPC + 37
	VCmpGeF64                = firstVOPC + 38
	VCmpOF64                 = firstVOPC + 39
	VCmpUF64                 = firstVOPC + 40
	VCmpNgeF64               = firstVOPC + 41
	VCmpNlgF64               = firstVOPC + 42
	VCmpNgtF64               = firstVOPC + 43
	VCmpNleF64               = firstVOPC + 44
	VCmpNeqF64               = firstVOPC + 45
	VCmpNltF64               = firstVOPC + 46
	VCmpTF64                 = firstVOPC + 47
	VCmpFI64                 = firstVOPC + 80
	VCmpLtI64                = firstVOPC + 81
	VCmpEqI64                = firstVOPC + 82
	VCmpLeI64                = firstVOPC + 83
	VCmpGtI64                = firstVOPC + 84
	VCmpNeI64                = firstVOPC + 85
	VCmpGeI64                = firstVOPC + 86
	VCmpTI64                 = firstVOPC + 87
	VCmpFU64                 = firstVOPC + 88
	VCmpLtU64                = firstVOPC + 89
	VCmpEqU64                = firstVOPC + 90
	VCmpLeU64                = firstVOPC + 91
	VCmpGtU64                = firstVOPC + 92
	VCmpNeU64                = firstVOPC + 93
	VCmpGeU64                = firstVOPC + 94
	VCmpTU64                 = firstVOPC + 95
	VCmpClassF16             = firstVOPC + 125
	VCmpClassF32             = firstVOPC + 126
	VCmpClassF64             = firstVOPC + 127
	VCmpxFF16                = firstVOPC + 128
	VCmpxLtF16               = firstVOPC + 129
	VCmpxEqF16               = firstVOPC + 130
	VCmpxLeF16               = firstVOPC + 131
	VCmpxGtF16               = firstVOPC + 132
	VCmpxLgF16               = firstVOPC + 133
	VCmpxGeF16               = firstVOPC + 134
	VCmpxOF16                = firstVOPC + 135
	VCmpxUF16                = firstVOPC + 136
	VCmpxNgeF16              = firstVOPC + 137
	VCmpxNlgF16              = firstVOPC + 138
	VCmpxNgtF16              = firstVOPC + 139
	VCmpxNleF16              = firstVOPC + 140
	VCmpxNeqF16              = firstVOPC + 141
	VCmpxNltF16              = firstVOPC + 142
	VCmpxTF16                = firstVOPC + 143
	VCmpxFF32                = firstVOPC + 144
	VCmpxLtF32               = firstVOPC + 145
	VCmpxEqF32               = firstVOPC + 146
	VCmpxLeF32               = firstVOPC + 147
	VCmpxGtF32               = firstVOPC + 148
	VCmpxLgF32               = firstVOPC + 149
	VCmpxGeF32               = firstVOPC + 150
	VCmpxOF32                = firstVOPC + 151
	VCmpxUF32                = firstVOPC + 152
	VCmpxNgeF32              = firstVOPC + 153
	VCmpxNlgF32              = firstVOPC + 154
	VCmpxNgtF32              = firstVOPC + 155
	VCmpxNleF32              = firstVOPC + 156
	VCmpxNeqF32              = firstVOPC + 157
	VCmpxNltF32              = firstVOPC + 158
	VCmpxTF32                = firstVOPC + 159
	VCmpxLtI16               = firstVOPC + 177
	VCmpxEqI16               = firstVOPC + 178
	VCmpxLeI16               = firstVOPC + 179
	VCmpxGtI16               = firstVOPC + 180
	VCmpxNeI16               = firstVOPC + 181
	VCmpxGeI16               = firstVOPC + 182
	VCmpxLtU16               = firstVOPC + 185
	VCmpxEqU16               = firstVOPC + 186
	VCmpxLeU16               = firstVOPC + 187
	VCmpxGtU16               = firstVOPC + 188
	VCmpxNeU16               = firstVOPC + 189
	VCmpxGeU16               = firstVOPC + 190
	VCmpxFI32                = firstVOPC + 192
	VCmpxLtI32               = firstVOPC + 193
	VCmpxEqI32               = firstVOPC + 194
	VCmpxLeI32               = firstVOPC + 195
	VCmpxGtI32               = firstVOPC + 196
	VCmpxNeI32               = firstVOPC + 197
	VCmpxGeI32               = firstVOPC + 198
	VCmpxTI32                = firstVOPC + 199
	VCmpxFU32                = firstVOPC + 200
	VCmpxLtU32               = firstVOPC + 201
	VCmpxEqU32               = firstVOPC + 202
	VCmpxLeU32               = firstVOPC + 203
	VCmpxGtU32               = firstVOPC + 204
	VCmpxNeU32               = firstVOPC + 205
	VCmpxGeU32               = firstVOPC + 206
	VCmpxTU32                = firstVOPC + 207
	VCmpxFF64                = firstVOPC + 160
	VCmpxLtF64               = firstVOPC + 161
	VCmpxEqF64               = firstVOPC + 162
	VCmpxLeF64               = firstVOPC + 163
	VCmpxGtF64               = firstVOPC + 164
	VCmpxLgF64               = firstVOPC + 165
	VCmpxGeF64               = firstVOPC + 166
	VCmpxOF64                = firstVOPC + 167
	VCmpxUF64                = firstVOPC + 168
	VCmpxNgeF64              = firstVOPC + 169
	VCmpxNlgF64              = firstVOPC + 170
	VCmpxNgtF64              = firstVOPC + 171
	VCmpxNleF64              = firstVOPC + 172
	VCmpxNeqF64              = firstVOPC + 173
	VCmpxNltF64              = firstVOPC + 174
	VCmpxTF64                = firstVOPC + 175
	VCmpxFI64                = firstVOPC + 208
	VCmpxLtI64               = firstVOPC + 209
	VCmpxEqI64               = firstVOPC + 210
	VCmpxLeI64               = firstVOPC + 211
	VCmpxGtI64               = firstVOPC + 212
	VCmpxNeI64               = firstVOPC + 213
	VCmpxGeI64               = firstVOPC + 214
	VCmpxTI64                = firstVOPC + 215
	VCmpxFU64                = firstVOPC + 216
	VCmpxLtU64               = firstVOPC + 217
	VCmpxEqU64               = firstVOPC + 218
	VCmpxLeU64               = firstVOPC + 219
	VCmpxGtU64               = firstVOPC + 220
	VCmpxNeU64               = firstVOPC + 221
	VCmpxGeU64               = firstVOPC + 222
	VCmpxTU64                = firstVOPC + 223
	VCmpxClassF16            = firstVOPC + 253
	VCmpxClassF32            = firstVOPC + 254
	VCmpxClassF64            = firstVOPC + 255
	VCndmaskB32              = firstVOP2 + 1
	VAddF32                  = firstVOP2 + 3
	VMulF32                  = firstVOP2 + 8
	VMinF32                  = firstVOP2 + 15
	VMaxF32                  = firstVOP2 + 16
	VMinI32                  = firstVOP2 + 17
	VMaxI32                  = firstVOP2 + 18
	VMinU32                  = firstVOP2 + 19
	VMaxU32                  = firstVOP2 + 20
	VAndB32                  = firstVOP2 + 27
	VOrB32                   = firstVOP2 + 28
	VXorB32                  = firstVOP2 + 29
	VXnorB32                 = firstVOP2 + 30
	VAddF16                  = firstVOP2 + 50
	VMulF16                  = firstVOP2 + 53
	VMaxF16                  = firstVOP2 + 57
	VMinF16                  = firstVOP2 + 58
	VSubF32                  = firstVOP2 + 4
	VSubrevF32               = firstVOP2 + 5
	VSubF16                  = firstVOP2 + 51
	VSubrevF16               = firstVOP2 + 52
	VLshlrevB32              = firstVOP2 + 24
	VLshrrevB32              = firstVOP2 + 25
	VAshrrevI32              = firstVOP2 + 26
	VMulI32I24               = firstVOP2 + 9
	VMulU32U24               = firstVOP2 + 11
	VAddNcU32                = firstVOP2 + 37
	VMulHiI32I24             = firstVOP2 + 10
	VMulHiU32U24             = firstVOP2 + 12
	VAddCoCiU32              = firstVOP2 + 32
	VSubCoCiU32              = firstVOP2 + 33
	VSubrevCoCiU32           = firstVOP2 + 34
	VSubNcU32                = firstVOP2 + 38
	VSubrevNcU32             = firstVOP2 + 39
	VFmacF32                 = firstVOP2 + 43
	VFmacF16                 = firstVOP2 + 54
	VFmamkF32                = firstVOP2 + 44
	VFmamkF16                = firstVOP2 + 55
	VFmaakF32                = firstVOP2 + 45
	VFmaakF16                = firstVOP2 + 56
	VCvtPkRtzF16F32          = firstVOP2 + 47
	VLdexpF16                = firstVOP2 + 59
	VNop                     = firstVOP1 + 0
	VReadfirstlaneB32        = firstVOP1 + 2
	VMovB32                  = firstVOP1 + 1
	VCvtF32I32               = firstVOP1 + 5
	VCvtF32U32               = firstVOP1 + 6
	VCvtU32F32               = firstVOP1 + 7
	VCvtI32F32               = firstVOP1 + 8
	VCvtF16F32               = firstVOP1 + 10
	VCvtF32F16               = firstVOP1 + 11
	VCvtNearestI32F32        = firstVOP1 + 12
	VCvtFloorI32F32          = firstVOP1 + 13
	VFractF32                = firstVOP1 + 32
	VTruncF32                = firstVOP1 + 33
	VCeilF32                 = firstVOP1 + 34
	VRndneF32                = firstVOP1 + 35
	VFloorF32                = firstVOP1 + 36
	VNotB32                  = firstVOP1 + 55
	VBfrevB32                = firstVOP1 + 56
	VClzI32U32               = firstVOP1 + 57
	VCtzI32B32               = firstVOP1 + 58
	VClsI32                  = firstVOP1 + 59
	VFrexpExpI32F32          = firstVOP1 + 63
	VFrexpMantF32            = firstVOP1 + 64
	VCvtF16U16               = firstVOP1 + 80
	VCvtF16I16               = firstVOP1 + 81
	VCvtU16F16               = firstVOP1 + 82
	VCvtI16F16               = firstVOP1 + 83
	VFrexpMantF16            = firstVOP1 + 89
	VFrexpExpI16F16          = firstVOP1 + 90
	VFloorF16                = firstVOP1 + 91
	VCeilF16                 = firstVOP1 + 92
	VTruncF16                = firstVOP1 + 93
	VRndneF16                = firstVOP1 + 94
	VFractF16                = firstVOP1 + 95
	VMovB16                  = firstVOP1 + 28
	VNotB16                  = firstVOP1 + 105
	VCvtI32I16               = firstVOP1 + 106
	VCvtU32U16               = firstVOP1 + 107
	VCvtF32Ubyte0            = firstVOP1 + 17
	VCvtF32Ubyte1            = firstVOP1 + 18
	VCvtF32Ubyte2            = firstVOP1 + 19
	VCvtF32Ubyte3            = firstVOP1 + 20
	VCvtI32F64               = firstVOP1 + 3
	VCvtF64I32               = firstVOP1 + 4
	VCvtF32F64               = firstVOP1 + 15
	VCvtF64F32               = firstVOP1 + 16
	VCvtU32F64               = firstVOP1 + 21
	VCvtF64U32               = firstVOP1 + 22
	VTruncF64                = firstVOP1 + 23
	VCeilF64                 = firstVOP1 + 24
	VRndneF64                = firstVOP1 + 25
	VFloorF64                = firstVOP1 + 26
	VFrexpExpI32F64          = firstVOP1 + 60
	VFrexpMantF64            = firstVOP1 + 61
	VFractF64                = firstVOP1 + 62
	VExpF32                  = firstVOP1 + 37
	VLogF32                  = firstVOP1 + 39
	VRcpF32                  = firstVOP1 + 42
	VRcpIflagF32             = firstVOP1 + 43
	VRsqF32                  = firstVOP1 + 46
	VSqrtF32                 = firstVOP1 + 51
	VSinF32                  = firstVOP1 + 53
	VCosF32                  = firstVOP1 + 54
	VRcpF16                  = firstVOP1 + 84
	VSqrtF16                 = firstVOP1 + 85
	VRsqF16                  = firstVOP1 + 86
	VLogF16                  = firstVOP1 + 87
	VExpF16                  = firstVOP1 + 88
	VSinF16                  = firstVOP1 + 96
	VCosF16                  = firstVOP1 + 97
	VRcpF64                  = firstVOP1 + 47
	VRsqF64                  = firstVOP1 + 49
	VSqrtF64                 = firstVOP1 + 52
	VMovreldB32              = firstVOP1 + 66
	VMovrelsB32              = firstVOP1 + 67
	VSwapB32                 = firstVOP1 + 101
	VSwapB16                 = firstVOP1 + 102
	VMadI32I24               = firstVOP3 + 522
	VMadU32U24               = firstVOP3 + 523
	VMadU16                  = firstVOP3 + 577
	VMadI16                  = firstVOP3 + 595
	VMadU32U16               = firstVOP3 + 601
	VMadI32I16               = firstVOP3 + 602
	VFmaF32                  = firstVOP3 + 531
	VFmaF16                  = firstVOP3 + 584
	VXor3B32                 = firstVOP3 + 576
	VXadU32                  = firstVOP3 + 581
	VAddLshlU32              = firstVOP3 + 583
	VMin3F32                 = firstVOP3 + 537
	VMin3I32                 = firstVOP3 + 538
	VMin3U32                 = firstVOP3 + 539
	VMax3F32                 = firstVOP3 + 540
	VMax3I32                 = firstVOP3 + 541
	VMax3U32                 = firstVOP3 + 542
	VMed3F32                 = firstVOP3 + 543
	VMed3I32                 = firstVOP3 + 544
	VMed3U32                 = firstVOP3 + 545
	VMin3F16                 = firstVOP3 + 585
	VMin3I16                 = firstVOP3 + 586
	VMin3U16                 = firstVOP3 + 587
	VMax3F16                 = firstVOP3 + 588
	VMax3I16                 = firstVOP3 + 589
	VMax3U16                 = firstVOP3 + 590
	VMed3F16                 = firstVOP3 + 591
	VMed3I16                 = firstVOP3 + 592
	VMed3U16                 = firstVOP3 + 593
	VAdd3U32                 = firstVOP3 + 597
	VAndOrB32                = firstVOP3 + 599
	VOr3B32                  = firstVOP3 + 600
	VMaxminF32               = firstVOP3 + 606
	VMinmaxF32               = firstVOP3 + 607
	VMaxminF16               = firstVOP3 + 608
	VMinmaxF16               = firstVOP3 + 609
	VMaxminU32               = firstVOP3 + 610
	VMinmaxU32               = firstVOP3 + 611
	VMaxminI32               = firstVOP3 + 612
	VMinmaxI32               = firstVOP3 + 613
	VBfeU32                  = firstVOP3 + 528
	VBfeI32                  = firstVOP3 + 529
	VBfiB32                  = firstVOP3 + 530
	VDivFixupF32             = firstVOP3 + 551
	VDivFixupF16             = firstVOP3 + 596
	VPermB32                 = firstVOP3 + 580
	VLshlAddU32              = firstVOP3 + 582
	VLshlOrB32               = firstVOP3 + 598
	VAlignbitB32             = firstVOP3 + 534
	VAlignbyteB32            = firstVOP3 + 535
	VLerpU8                  = firstVOP3 + 533
	VSadU8                   = firstVOP3 + 546
	VSadU16                  = firstVOP3 + 548
	VSadU32                  = firstVOP3 + 549
	VFmaF64                  = firstVOP3 + 532
	VDivFixupF64             = firstVOP3 + 552
	VDivFmasF32              = firstVOP3 + 567
	VDivFmasF64              = firstVOP3 + 568
	VPermlane16B32           = firstVOP3 + 603
	VPermlanex16B32          = firstVOP3 + 604
	VCndmaskB16              = firstVOP3 + 605
	VDivScaleF32             = firstVOP3 + 764
	VDivScaleF64             = firstVOP3 + 765
	VMadU64U32               = firstVOP3 + 766
	VMadI64I32               = firstVOP3 + 767
	VAddCoU32                = firstVOP3 + 768
	VSubCoU32                = firstVOP3 + 769
	VSubrevCoU32             = firstVOP3 + 770
	VAddNcU16                = firstVOP3 + 771
	VSubNcU16                = firstVOP3 + 772
	VAddNcI16                = firstVOP3 + 781
	VSubNcI16                = firstVOP3 + 782
	VSubNcI32                = firstVOP3 + 805
	VAddNcI32                = firstVOP3 + 806
	VMulLoU16                = firstVOP3 + 773
	VMaxU16                  = firstVOP3 + 777
	VMaxI16                  = firstVOP3 + 778
	VMinU16                  = firstVOP3 + 779
	VMinI16                  = firstVOP3 + 780
	VAndB16                  = firstVOP3 + 866
	VOrB16                   = firstVOP3 + 867
	VXorB16                  = firstVOP3 + 868
	VBfmB32                  = firstVOP3 + 797
	VBcntU32B32              = firstVOP3 + 798
	VMbcntLoU32B32           = firstVOP3 + 799
	VMbcntHiU32B32           = firstVOP3 + 800
	VLshlrevB16              = firstVOP3 + 824
	VLshrrevB16              = firstVOP3 + 825
	VAshrrevI16              = firstVOP3 + 826
	VPackB32F16              = firstVOP3 + 785
	VCvtPkU16U32             = firstVOP3 + 803
	VCvtPkI16I32             = firstVOP3 + 804
	VLdexpF32                = firstVOP3 + 796
	VAddF64                  = firstVOP3 + 807
	VMulF64                  = firstVOP3 + 808
	VMinF64                  = firstVOP3 + 809
	VMaxF64                  = firstVOP3 + 810
	VLdexpF64                = firstVOP3 + 811
	VTrigPreopF64            = firstVOP3 + 815
	VMulLoU32                = firstVOP3 + 812
	VMulHiU32                = firstVOP3 + 813
	VMulHiI32                = firstVOP3 + 814
	VLshlrevB64              = firstVOP3 + 828
	VLshrrevB64              = firstVOP3 + 829
	VAshrrevI64              = firstVOP3 + 830
	VReadlaneB32             = firstVOP3 + 864
	VWritelaneB32            = firstVOP3 + 865
	VPkMadI16                = firstVOP3P + 0
	VPkMadU16                = firstVOP3P + 9
	VPkAddI16                = firstVOP3P + 2
	VPkSubI16                = firstVOP3P + 3
	VPkAddU16                = firstVOP3P + 10
	VPkSubU16                = firstVOP3P + 11
	VPkLshlrevB16            = firstVOP3P + 4
	VPkLshrrevB16            = firstVOP3P + 5
	VPkAshrrevI16            = firstVOP3P + 6
	VPkMulLoU16              = firstVOP3P + 1
	VPkMaxI16                = firstVOP3P + 7
	VPkMinI16                = firstVOP3P + 8
	VPkMaxU16                = firstVOP3P + 12
	VPkMinU16                = firstVOP3P + 13
	VPkAddF16                = firstVOP3P + 15
	VPkMulF16                = firstVOP3P + 16
	VPkMinF16                = firstVOP3P + 17
	VPkMaxF16                = firstVOP3P + 18
	VPkFmaF16                = firstVOP3P + 14
	VDot4I32Iu8              = firstVOP3P + 22
	VDot4U32U8               = firstVOP3P + 23
	VDot8I32Iu4              = firstVOP3P + 24
	VDot8U32U4               = firstVOP3P + 25
	VFmaMixF32               = firstVOP3P + 32
	VFmaMixloF16             = firstVOP3P + 33
	VFmaMixhiF16             = firstVOP3P + 34
	DSLoadB32                = firstDS + 54
	DSLoadI8                 = firstDS + 57
	DSLoadU8                 = firstDS + 58
	DSLoadI16                = firstDS + 59
	DSLoadU16                = firstDS + 60
	DSLoadB64                = firstDS + 118
	DSLoadB96                = firstDS + 254
	DSLoadB128               = firstDS + 255
	DSLoad2addrB32           = firstDS + 55
	DSLoad2addrStride64B32   = firstDS + 56
	DSLoad2addrB64           = firstDS + 119
	DSLoad2addrStride64B64   = firstDS + 120
	DSLoadU8D16              = firstDS + 162
	DSLoadI8D16              = firstDS + 164
	DSLoadU16D16             = firstDS + 166
	DSLoadU8D16Hi            = firstDS + 163
	DSLoadI8D16Hi            = firstDS + 165
	DSLoadU16D16Hi           = firstDS + 167
	DSStoreB32               = firstDS + 13
	DSStoreB8                = firstDS + 30
	DSStoreB16               = firstDS + 31
	DSStoreB64               = firstDS + 77
	DSStoreB96               = firstDS + 222
	DSStoreB128              = firstDS + 223
	DSStore2addrB32          = firstDS + 14
	DSStore2addrStride64B32  = firstDS + 15
	DSStore2addrB64          = firstDS + 78
	DSStore2addrStride64B64  = firstDS + 79
	DSStoreB8D16Hi           = firstDS + 160
	DSStoreB16D16Hi          = firstDS + 161
	DSAddU32                 = firstDS + 0
	DSSubU32                 = firstDS + 1
	DSRsubU32                = firstDS + 2
	DSIncU32                 = firstDS + 3
	DSDecU32                 = firstDS + 4
	DSMinI32                 = firstDS + 5
	DSMaxI32                 = firstDS + 6
	DSMinU32                 = firstDS + 7
	DSMaxU32                 = firstDS + 8
	DSAndB32                 = firstDS + 9
	DSOrB32                  = firstDS + 10
	DSXorB32                 = firstDS + 11
	DSAddU64                 = firstDS + 64
	DSSubU64                 = firstDS + 65
	DSRsubU64                = firstDS + 66
	DSIncU64                 = firstDS + 67
	DSDecU64                 = firstDS + 68
	DSMinI64                 = firstDS + 69
	DSMaxI64                 = firstDS + 70
	DSMinU64                 = firstDS + 71
	DSMaxU64                 = firstDS + 72
	DSAndB64                 = firstDS + 73
	DSOrB64                  = firstDS + 74
	DSXorB64                 = firstDS + 75
	DSMinF32                 = firstDS + 18
	DSMaxF32                 = firstDS + 19
	DSAddF32                 = firstDS + 21
	DSMinF64                 = firstDS + 82
	DSMaxF64                 = firstDS + 83
	DSCmpstoreB32            = firstDS + 16
	DSCmpstoreB64            = firstDS + 80
	DSAddRtnU32              = firstDS + 32
	DSSubRtnU32              = firstDS + 33
	DSRsubRtnU32             = firstDS + 34
	DSIncRtnU32              = firstDS + 35
	DSDecRtnU32              = firstDS + 36
	DSMinRtnI32              = firstDS + 37
	DSMaxRtnI32              = firstDS + 38
	DSMinRtnU32              = firstDS + 39
	DSMaxRtnU32              = firstDS + 40
	DSAddRtnU64              = firstDS + 96
	DSSubRtnU64              = firstDS + 97
	DSRsubRtnU64             = firstDS + 98
	DSIncRtnU64              = firstDS + 99
	DSDecRtnU64              = firstDS + 100
	DSMinRtnI64              = firstDS + 101
	DSMaxRtnI64              = firstDS + 102
	DSMinRtnU64              = firstDS + 103
	DSMaxRtnU64              = firstDS + 104
	DSAndRtnB32              = firstDS + 41
	DSOrRtnB32               = firstDS + 42
	DSXorRtnB32              = firstDS + 43
	DSStorexchgRtnB32        = firstDS + 45
	DSAndRtnB64              = firstDS + 105
	DSOrRtnB64               = firstDS + 106
	DSXorRtnB64              = firstDS + 107
	DSStorexchgRtnB64        = firstDS + 109
	DSMinRtnF32              = firstDS + 50
	DSMaxRtnF32              = firstDS + 51
	DSAddRtnF32              = firstDS + 121
	DSMinRtnF64              = firstDS + 114
	DSMaxRtnF64              = firstDS + 115
	DSCmpstoreRtnB32         = firstDS + 48
	DSCmpstoreRtnB64         = firstDS + 112
	DSSwizzleB32             = firstDS + 53
	DSPermuteB32             = firstDS + 178
	DSBpermuteB32            = firstDS + 179
	FlatLoadU8               = firstFlat + 16
	FlatLoadI8               = firstFlat + 17
	FlatLoadU16              = firstFlat + 18
	FlatLoadI16              = firstFlat + 19
	FlatLoadB32              = firstFlat + 20
	FlatLoadB64              = firstFlat + 21
	FlatLoadB96              = firstFlat + 22
	FlatLoadB128             = firstFlat + 23
	ScratchLoadU8            = firstScratch + 16
	ScratchLoadI8            = firstScratch + 17
	ScratchLoadU16           = firstScratch + 18
	ScratchLoadI16           = firstScratch + 19
	ScratchLoadB32           = firstScratch + 20
	ScratchLoadB64           = firstScratch + 21
	ScratchLoadB96           = firstScratch + 22
	ScratchLoadB128          = firstScratch + 23
	GlobalLoadU8             = firstGlobal + 16
	GlobalLoadI8             = firstGlobal + 17
	GlobalLoadU16            = firstGlobal + 18
	GlobalLoadI16            = firstGlobal + 19
	GlobalLoadB32            = firstGlobal + 20
	GlobalLoadB64            = firstGlobal + 21
	GlobalLoadB96            = firstGlobal + 22
	GlobalLoadB128           = firstGlobal + 23
	FlatLoadD16U8            = firstFlat + 30
	FlatLoadD16I8            = firstFlat + 31
	FlatLoadD16B16           = firstFlat + 32
	ScratchLoadD16U8         = firstScratch + 30
	ScratchLoadD16I8         = firstScratch + 31
	ScratchLoadD16B16        = firstScratch + 32
	GlobalLoadD16U8          = firstGlobal + 30
	GlobalLoadD16I8          = firstGlobal + 31
	GlobalLoadD16B16         = firstGlobal + 32
	FlatLoadD16HiU8          = firstFlat + 33
	FlatLoadD16HiI8          = firstFlat + 34
	FlatLoadD16HiB16         = firstFlat + 35
	ScratchLoadD16HiU8       = firstScratch + 33
	ScratchLoadD16HiI8       = firstScratch + 34
	ScratchLoadD16HiB16      = firstScratch + 35
	GlobalLoadD16HiU8        = firstGlobal + 33
	GlobalLoadD16HiI8        = firstGlobal + 34
	GlobalLoadD16HiB16       = firstGlobal + 35
	FlatStoreB8              = firstFlat + 24
	FlatStoreB16             = firstFlat + 25
	FlatStoreB32             = firstFlat + 26
	FlatStoreB64             = firstFlat + 27
	FlatStoreB96             = firstFlat + 28
	FlatStoreB128            = firstFlat + 29
	ScratchStoreB8           = firstScratch + 24
	ScratchStoreB16          = firstScratch + 25
	ScratchStoreB32          = firstScratch + 26
	ScratchStoreB64          = firstScratch + 27
	ScratchStoreB96          = firstScratch + 28
	ScratchStoreB128         = firstScratch + 29
	GlobalStoreB8            = firstGlobal + 24
	GlobalStoreB16           = firstGlobal + 25
	GlobalStoreB32           = firstGlobal + 26
	GlobalStoreB64           = firstGlobal + 27
	GlobalStoreB96           = firstGlobal + 28
	GlobalStoreB128          = firstGlobal + 29
	FlatStoreD16HiB8         = firstFlat + 36
	FlatStoreD16HiB16        = firstFlat + 37
	ScratchStoreD16HiB8      = firstScratch + 36
	ScratchStoreD16HiB16     = firstScratch + 37
	GlobalStoreD16HiB8       = firstGlobal + 36
	GlobalStoreD16HiB16      = firstGlobal + 37
	FlatAtomicSwapB32        = firstFlat + 51
	FlatAtomicAddU32         = firstFlat + 53
	FlatAtomicSubU32         = firstFlat + 54
	FlatAtomicMinI32         = firstFlat + 56
	FlatAtomicMinU32         = firstFlat + 57
	FlatAtomicMaxI32         = firstFlat + 58
	FlatAtomicMaxU32         = firstFlat + 59
	GlobalAtomicSwapB32      = firstGlobal + 51
	GlobalAtomicAddU32       = firstGlobal + 53
	GlobalAtomicSubU32       = firstGlobal + 54
	GlobalAtomicMinI32       = firstGlobal + 56
	GlobalAtomicMinU32       = firstGlobal + 57
	GlobalAtomicMaxI32       = firstGlobal + 58
	GlobalAtomicMaxU32       = firstGlobal + 59
	FlatAtomicSwapB64        = firstFlat + 65
	FlatAtomicAddU64         = firstFlat + 67
	FlatAtomicSubU64         = firstFlat + 68
	FlatAtomicMinI64         = firstFlat + 69
	FlatAtomicMinU64         = firstFlat + 70
	FlatAtomicMaxI64         = firstFlat + 71
	FlatAtomicMaxU64         = firstFlat + 72
	GlobalAtomicSwapB64      = firstGlobal + 65
	GlobalAtomicAddU64       = firstGlobal + 67
	GlobalAtomicSubU64       = firstGlobal + 68
	GlobalAtomicMinI64       = firstGlobal + 69
	GlobalAtomicMinU64       = firstGlobal + 70
	GlobalAtomicMaxI64       = firstGlobal + 71
	GlobalAtomicMaxU64       = firstGlobal + 72
	FlatAtomicAndB32         = firstFlat + 60
	FlatAtomicOrB32          = firstFlat + 61
	FlatAtomicXorB32         = firstFlat + 62
	FlatAtomicIncU32         = firstFlat + 63
	FlatAtomicDecU32         = firstFlat + 64
	FlatAtomicAndB64         = firstFlat + 73
	FlatAtomicOrB64          = firstFlat + 74
	FlatAtomicXorB64         = firstFlat + 75
	FlatAtomicIncU64         = firstFlat + 76
	FlatAtomicDecU64         = firstFlat + 77
	GlobalAtomicAndB32       = firstGlobal + 60
	GlobalAtomicOrB32        = firstGlobal + 61
	GlobalAtomicXorB32       = firstGlobal + 62
	GlobalAtomicIncU32       = firstGlobal + 63
	GlobalAtomicDecU32       = firstGlobal + 64
	GlobalAtomicAndB64       = firstGlobal + 73
	GlobalAtomicOrB64        = firstGlobal + 74
	GlobalAtomicXorB64       = firstGlobal + 75
	GlobalAtomicIncU64       = firstGlobal + 76
	GlobalAtomicDecU64       = firstGlobal + 77
	FlatAtomicMinF32         = firstFlat + 81
	FlatAtomicMaxF32         = firstFlat + 82
	FlatAtomicAddF32         = firstFlat + 86
	GlobalAtomicMinF32       = firstGlobal + 81
	GlobalAtomicMaxF32       = firstGlobal + 82
	GlobalAtomicAddF32       = firstGlobal + 86
	FlatAtomicCmpswapB32     = firstFlat + 52
	FlatAtomicCmpswapB64     = firstFlat + 66
	GlobalAtomicCmpswapB32   = firstGlobal + 52
	GlobalAtomicCmpswapB64   = firstGlobal + 66
	BufferGl0Inv             = firstMUBUF + 43
	BufferGl1Inv             = firstMUBUF + 44
)

var table = [NumOps]Info{
	SAddU32:                  {Name: "s_add_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SAddI32:                  {Name: "s_add_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SAbsdiffI32:              {Name: "s_absdiff_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SMinI32:                  {Name: "s_min_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SMinU32:                  {Name: "s_min_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SMaxI32:                  {Name: "s_max_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SMaxU32:                  {Name: "s_max_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SAndB32:                  {Name: "s_and_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SAndB64:                  {Name: "s_and_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SOrB32:                   {Name: "s_or_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SOrB64:                   {Name: "s_or_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SXorB32:                  {Name: "s_xor_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SXorB64:                  {Name: "s_xor_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SNandB32:                 {Name: "s_nand_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SNandB64:                 {Name: "s_nand_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SNorB32:                  {Name: "s_nor_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SNorB64:                  {Name: "s_nor_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SXnorB32:                 {Name: "s_xnor_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SXnorB64:                 {Name: "s_xnor_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC | Commutes, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SSubU32:                  {Name: "s_sub_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SSubI32:                  {Name: "s_sub_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SLshl1AddU32:             {Name: "s_lshl1_add_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshl2AddU32:             {Name: "s_lshl2_add_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshl3AddU32:             {Name: "s_lshl3_add_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshl4AddU32:             {Name: "s_lshl4_add_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SAndNot1B32:              {Name: "s_and_not1_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SAndNot1B64:              {Name: "s_and_not1_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SOrNot1B32:               {Name: "s_or_not1_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SOrNot1B64:               {Name: "s_or_not1_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SAddcU32:                 {Name: "s_addc_u32", Format: SOP2, Latency: LatencySALU, Flags: ReadsSCC | WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SSubbU32:                 {Name: "s_subb_u32", Format: SOP2, Latency: LatencySALU, Flags: ReadsSCC | WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshlB32:                 {Name: "s_lshl_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshlB64:                 {Name: "s_lshl_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U32, InScalar}}},
	SLshrB32:                 {Name: "s_lshr_b32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SLshrB64:                 {Name: "s_lshr_b64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U32, InScalar}}},
	SAshrI32:                 {Name: "s_ashr_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {U32, InScalar}}},
	SAshrI64:                 {Name: "s_ashr_i64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I64, InSGPR}, Src: [3]Slot{{I64, InScalar}, {U32, InScalar}}},
	SBfeU32:                  {Name: "s_bfe_u32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SBfeI32:                  {Name: "s_bfe_i32", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {U32, InScalar}}},
	SBfeU64:                  {Name: "s_bfe_u64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U32, InScalar}}},
	SBfeI64:                  {Name: "s_bfe_i64", Format: SOP2, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I64, InSGPR}, Src: [3]Slot{{I64, InScalar}, {U32, InScalar}}},
	SBfmB32:                  {Name: "s_bfm_b32", Format: SOP2, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SBfmB64:                  {Name: "s_bfm_b64", Format: SOP2, Latency: LatencySALU, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SPackLlB32B16:            {Name: "s_pack_ll_b32_b16", Format: SOP2, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SPackLhB32B16:            {Name: "s_pack_lh_b32_b16", Format: SOP2, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SPackHhB32B16:            {Name: "s_pack_hh_b32_b16", Format: SOP2, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SPackHlB32B16:            {Name: "s_pack_hl_b32_b16", Format: SOP2, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SMulI32:                  {Name: "s_mul_i32", Format: SOP2, Latency: LatencySALU, Flags: Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SMulHiU32:                {Name: "s_mul_hi_u32", Format: SOP2, Latency: LatencySALU, Flags: Commutes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SMulHiI32:                {Name: "s_mul_hi_i32", Format: SOP2, Latency: LatencySALU, Flags: Commutes, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCselectB32:              {Name: "s_cselect_b32", Format: SOP2, Latency: LatencySALU, Flags: ReadsSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCselectB64:              {Name: "s_cselect_b64", Format: SOP2, Latency: LatencySALU, Flags: ReadsSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SMovkI32:                 {Name: "s_movk_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate, Dst: Slot{I32, InSGPR}},
	SGetregB32:               {Name: "s_getreg_b32", Format: SOPK, Latency: LatencySALU, Flags: Immediate, Dst: Slot{U32, InSGPR}},
	SCmovkI32:                {Name: "s_cmovk_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | ReadsSCC | ReadsDst, Dst: Slot{I32, InSGPR}},
	SCmpkEqI32:               {Name: "s_cmpk_eq_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkLgI32:               {Name: "s_cmpk_lg_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkGtI32:               {Name: "s_cmpk_gt_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkGeI32:               {Name: "s_cmpk_ge_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkLtI32:               {Name: "s_cmpk_lt_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkLeI32:               {Name: "s_cmpk_le_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{I32, InSGPR}}},
	SCmpkEqU32:               {Name: "s_cmpk_eq_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SCmpkLgU32:               {Name: "s_cmpk_lg_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SCmpkGtU32:               {Name: "s_cmpk_gt_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SCmpkGeU32:               {Name: "s_cmpk_ge_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SCmpkLtU32:               {Name: "s_cmpk_lt_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SCmpkLeU32:               {Name: "s_cmpk_le_u32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC, Src: [3]Slot{{U32, InSGPR}}},
	SAddkI32:                 {Name: "s_addk_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | WritesSCC | ReadsDst, Dst: Slot{I32, InSGPR}},
	SMulkI32:                 {Name: "s_mulk_i32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | ReadsDst, Dst: Slot{I32, InSGPR}},
	SSetregB32:               {Name: "s_setreg_b32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered, Src: [3]Slot{{U32, InSGPR}}},
	SWaitcntVscnt:            {Name: "s_waitcnt_vscnt", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered},
	SWaitcntVmcnt:            {Name: "s_waitcnt_vmcnt", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered},
	SWaitcntExpcnt:           {Name: "s_waitcnt_expcnt", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered},
	SWaitcntLgkmcnt:          {Name: "s_waitcnt_lgkmcnt", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSetregImm32B32:          {Name: "s_setreg_imm32_b32", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Ordered, Src: [3]Slot{{U32, InLiteral}}},
	SCallB64:                 {Name: "s_call_b64", Format: SOPK, Latency: LatencySALU, Flags: Immediate | Jumps, Dst: Slot{U64, InSGPR}},
	SMovB32:                  {Name: "s_mov_b32", Format: SOP1, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SMovB64:                  {Name: "s_mov_b64", Format: SOP1, Latency: LatencySALU, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SBrevB32:                 {Name: "s_brev_b32", Format: SOP1, Latency: LatencySALU, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBrevB64:                 {Name: "s_brev_b64", Format: SOP1, Latency: LatencySALU, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SCmovB32:                 {Name: "s_cmov_b32", Format: SOP1, Latency: LatencySALU, Flags: ReadsSCC | ReadsDst, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SCmovB64:                 {Name: "s_cmov_b64", Format: SOP1, Latency: LatencySALU, Flags: ReadsSCC | ReadsDst, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SCtzI32B32:               {Name: "s_ctz_i32_b32", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SCtzI32B64:               {Name: "s_ctz_i32_b64", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SClzI32U32:               {Name: "s_clz_i32_u32", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SClzI32U64:               {Name: "s_clz_i32_u64", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SClsI32:                  {Name: "s_cls_i32", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}}},
	SClsI32I64:               {Name: "s_cls_i32_i64", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I64, InScalar}}},
	SSextI32I8:               {Name: "s_sext_i32_i8", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I8, InScalar}}},
	SSextI32I16:              {Name: "s_sext_i32_i16", Format: SOP1, Latency: LatencySALU, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I16, InScalar}}},
	SBitreplicateB64B32:      {Name: "s_bitreplicate_b64_b32", Format: SOP1, Latency: LatencySALU, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBitset0B32:              {Name: "s_bitset0_b32", Format: SOP1, Latency: LatencySALU, Flags: ReadsDst, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBitset0B64:              {Name: "s_bitset0_b64", Format: SOP1, Latency: LatencySALU, Flags: ReadsDst, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBitset1B32:              {Name: "s_bitset1_b32", Format: SOP1, Latency: LatencySALU, Flags: ReadsDst, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBitset1B64:              {Name: "s_bitset1_b64", Format: SOP1, Latency: LatencySALU, Flags: ReadsDst, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SAbsI32:                  {Name: "s_abs_i32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{I32, InScalar}}},
	SBcnt0I32B32:             {Name: "s_bcnt0_i32_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBcnt0I32B64:             {Name: "s_bcnt0_i32_b64", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SBcnt1I32B32:             {Name: "s_bcnt1_i32_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SBcnt1I32B64:             {Name: "s_bcnt1_i32_b64", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{I32, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SNotB32:                  {Name: "s_not_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SNotB64:                  {Name: "s_not_b64", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SAndSaveexecB32:          {Name: "s_and_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SOrSaveexecB32:           {Name: "s_or_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SXorSaveexecB32:          {Name: "s_xor_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SNandSaveexecB32:         {Name: "s_nand_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SNorSaveexecB32:          {Name: "s_nor_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SXnorSaveexecB32:         {Name: "s_xnor_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SAndNot0SaveexecB32:      {Name: "s_and_not0_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SOrNot0SaveexecB32:       {Name: "s_or_not0_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SAndNot1SaveexecB32:      {Name: "s_and_not1_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SOrNot1SaveexecB32:       {Name: "s_or_not1_saveexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SAndNot0WrexecB32:        {Name: "s_and_not0_wrexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SAndNot1WrexecB32:        {Name: "s_and_not1_wrexec_b32", Format: SOP1, Latency: LatencySALU, Flags: WritesSCC | ReadsExec | WritesExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SMovrelsB32:              {Name: "s_movrels_b32", Format: SOP1, Latency: LatencySALU, Flags: IndexesSrc, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InSGPR}}},
	SMovrelsB64:              {Name: "s_movrels_b64", Format: SOP1, Latency: LatencySALU, Flags: IndexesSrc, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InSGPR}}},
	SMovreldB32:              {Name: "s_movreld_b32", Format: SOP1, Latency: LatencySALU, Flags: IndexesDst, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InScalar}}},
	SMovreldB64:              {Name: "s_movreld_b64", Format: SOP1, Latency: LatencySALU, Flags: IndexesDst, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InScalar}}},
	SGetpcB64:                {Name: "s_getpc_b64", Format: SOP1, Latency: LatencySALU, Dst: Slot{U64, InSGPR}},
	SSetpcB64:                {Name: "s_setpc_b64", Format: SOP1, Latency: LatencyBranch, Flags: Jumps, Src: [3]Slot{{U64, InSGPR}}},
	SSwappcB64:               {Name: "s_swappc_b64", Format: SOP1, Latency: LatencySALU, Flags: Jumps, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InSGPR}}},
	SSendmsgRtnB32:           {Name: "s_sendmsg_rtn_b32", Format: SOP1, Latency: LatencySALU, Flags: Immediate | Ordered, Dst: Slot{U32, InSGPR}},
	SSendmsgRtnB64:           {Name: "s_sendmsg_rtn_b64", Format: SOP1, Latency: LatencySALU, Flags: Immediate | Ordered, Dst: Slot{U64, InSGPR}},
	SCmpEqI32:                {Name: "s_cmp_eq_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpLgI32:                {Name: "s_cmp_lg_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpGtI32:                {Name: "s_cmp_gt_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpGeI32:                {Name: "s_cmp_ge_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpLtI32:                {Name: "s_cmp_lt_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpLeI32:                {Name: "s_cmp_le_i32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{I32, InScalar}, {I32, InScalar}}},
	SCmpEqU32:                {Name: "s_cmp_eq_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpLgU32:                {Name: "s_cmp_lg_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpGtU32:                {Name: "s_cmp_gt_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpGeU32:                {Name: "s_cmp_ge_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpLtU32:                {Name: "s_cmp_lt_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpLeU32:                {Name: "s_cmp_le_u32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SCmpEqU64:                {Name: "s_cmp_eq_u64", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SCmpLgU64:                {Name: "s_cmp_lg_u64", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U64, InScalar}, {U64, InScalar}}},
	SBitcmp0B32:              {Name: "s_bitcmp0_b32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SBitcmp1B32:              {Name: "s_bitcmp1_b32", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U32, InScalar}, {U32, InScalar}}},
	SBitcmp0B64:              {Name: "s_bitcmp0_b64", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U64, InScalar}, {U32, InScalar}}},
	SBitcmp1B64:              {Name: "s_bitcmp1_b64", Format: SOPC, Latency: LatencySALU, Flags: WritesSCC, Src: [3]Slot{{U64, InScalar}, {U32, InScalar}}},
	SNop:                     {Name: "s_nop", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSethalt:                 {Name: "s_sethalt", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSleep:                   {Name: "s_sleep", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSetInstPrefetchDistance: {Name: "s_set_inst_prefetch_distance", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SClause:                  {Name: "s_clause", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SDelayAlu:                {Name: "s_delay_alu", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SWaitcntDepctr:           {Name: "s_waitcnt_depctr", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SWaitcnt:                 {Name: "s_waitcnt", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	STrap:                    {Name: "s_trap", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SRoundMode:               {Name: "s_round_mode", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SDenormMode:              {Name: "s_denorm_mode", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSetprio:                 {Name: "s_setprio", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SSendmsg:                 {Name: "s_sendmsg", Format: SOPP, Latency: LatencySALU, Flags: Immediate | Ordered},
	SCodeEnd:                 {Name: "s_code_end", Format: SOPP, Latency: LatencySALU, Flags: Ordered},
	SEndpgm:                  {Name: "s_endpgm", Format: SOPP, Latency: LatencySALU, Flags: Ordered},
	SBranch:                  {Name: "s_branch", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps},
	SCbranchScc0:             {Name: "s_cbranch_scc0", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsSCC},
	SCbranchScc1:             {Name: "s_cbranch_scc1", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsSCC},
	SCbranchVccz:             {Name: "s_cbranch_vccz", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsVCC},
	SCbranchVccnz:            {Name: "s_cbranch_vccnz", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsVCC},
	SCbranchExecz:            {Name: "s_cbranch_execz", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsExec},
	SCbranchExecnz:           {Name: "s_cbranch_execnz", Format: SOPP, Latency: LatencyBranch, Flags: Immediate | Jumps | ReadsExec},
	SBarrier:                 {Name: "s_barrier", Format: SOPP, Latency: LatencyBarrier, Flags: Ordered},
	SLoadB32:                 {Name: "s_load_b32", Format: SMEM, Latency: LatencySMEM, Flags: Loads, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U64, InSGPR}, {U32, InSGPR}}},
	SLoadB64:                 {Name: "s_load_b64", Format: SMEM, Latency: LatencySMEM, Flags: Loads, Dst: Slot{U64, InSGPR}, Src: [3]Slot{{U64, InSGPR}, {U32, InSGPR}}},
	SLoadB128:                {Name: "s_load_b128", Format: SMEM, Latency: LatencySMEM, Flags: Loads, Dst: Slot{B128, InSGPR}, Src: [3]Slot{{U64, InSGPR}, {U32, InSGPR}}},
	SLoadB256:                {Name: "s_load_b256", Format: SMEM, Latency: LatencySMEM, Flags: Loads, Dst: Slot{B256, InSGPR}, Src: [3]Slot{{U64, InSGPR}, {U32, InSGPR}}},
	SLoadB512:                {Name: "s_load_b512", Format: SMEM, Latency: LatencySMEM, Flags: Loads, Dst: Slot{B512, InSGPR}, Src: [3]Slot{{U64, InSGPR}, {U32, InSGPR}}},
	SGl1Inv:                  {Name: "s_gl1_inv", Format: SMEM, Latency: LatencySMEM, Flags: Ordered},
	SDcacheInv:               {Name: "s_dcache_inv", Format: SMEM, Latency: LatencySMEM, Flags: Ordered},
	VCmpFF16:                 {Name: "v_cmp_f_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpLtF16:                {Name: "v_cmp_lt_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpEqF16:                {Name: "v_cmp_eq_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpLeF16:                {Name: "v_cmp_le_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpGtF16:                {Name: "v_cmp_gt_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpLgF16:                {Name: "v_cmp_lg_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpGeF16:                {Name: "v_cmp_ge_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpOF16:                 {Name: "v_cmp_o_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpUF16:                 {Name: "v_cmp_u_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNgeF16:               {Name: "v_cmp_nge_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNlgF16:               {Name: "v_cmp_nlg_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNgtF16:               {Name: "v_cmp_ngt_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNleF16:               {Name: "v_cmp_nle_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNeqF16:               {Name: "v_cmp_neq_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpNltF16:               {Name: "v_cmp_nlt_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpTF16:                 {Name: "v_cmp_t_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpFF32:                 {Name: "v_cmp_f_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpLtF32:                {Name: "v_cmp_lt_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpEqF32:                {Name: "v_cmp_eq_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpLeF32:                {Name: "v_cmp_le_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpGtF32:                {Name: "v_cmp_gt_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpLgF32:                {Name: "v_cmp_lg_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpGeF32:                {Name: "v_cmp_ge_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpOF32:                 {Name: "v_cmp_o_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpUF32:                 {Name: "v_cmp_u_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNgeF32:               {Name: "v_cmp_nge_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNlgF32:               {Name: "v_cmp_nlg_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNgtF32:               {Name: "v_cmp_ngt_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNleF32:               {Name: "v_cmp_nle_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNeqF32:               {Name: "v_cmp_neq_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpNltF32:               {Name: "v_cmp_nlt_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpTF32:                 {Name: "v_cmp_t_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpLtI16:                {Name: "v_cmp_lt_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpEqI16:                {Name: "v_cmp_eq_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpLeI16:                {Name: "v_cmp_le_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpGtI16:                {Name: "v_cmp_gt_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpNeI16:                {Name: "v_cmp_ne_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpGeI16:                {Name: "v_cmp_ge_i16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpLtU16:                {Name: "v_cmp_lt_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpEqU16:                {Name: "v_cmp_eq_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpLeU16:                {Name: "v_cmp_le_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpGtU16:                {Name: "v_cmp_gt_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpNeU16:                {Name: "v_cmp_ne_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpGeU16:                {Name: "v_cmp_ge_u16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpFI32:                 {Name: "v_cmp_f_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpLtI32:                {Name: "v_cmp_lt_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpEqI32:                {Name: "v_cmp_eq_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpLeI32:                {Name: "v_cmp_le_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpGtI32:                {Name: "v_cmp_gt_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpNeI32:                {Name: "v_cmp_ne_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpGeI32:                {Name: "v_cmp_ge_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpTI32:                 {Name: "v_cmp_t_i32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpFU32:                 {Name: "v_cmp_f_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpLtU32:                {Name: "v_cmp_lt_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpEqU32:                {Name: "v_cmp_eq_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpLeU32:                {Name: "v_cmp_le_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpGtU32:                {Name: "v_cmp_gt_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpNeU32:                {Name: "v_cmp_ne_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpGeU32:                {Name: "v_cmp_ge_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpTU32:                 {Name: "v_cmp_t_u32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpFF64:                 {Name: "v_cmp_f_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpLtF64:                {Name: "v_cmp_lt_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpEqF64:                {Name: "v_cmp_eq_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpLeF64:                {Name: "v_cmp_le_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpGtF64:                {Name: "v_cmp_gt_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpLgF64:                {Name: "v_cmp_lg_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpGeF64:                {Name: "v_cmp_ge_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpOF64:                 {Name: "v_cmp_o_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpUF64:                 {Name: "v_cmp_u_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNgeF64:               {Name: "v_cmp_nge_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNlgF64:               {Name: "v_cmp_nlg_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNgtF64:               {Name: "v_cmp_ngt_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNleF64:               {Name: "v_cmp_nle_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNeqF64:               {Name: "v_cmp_neq_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpNltF64:               {Name: "v_cmp_nlt_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpTF64:                 {Name: "v_cmp_t_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpFI64:                 {Name: "v_cmp_f_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpLtI64:                {Name: "v_cmp_lt_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpEqI64:                {Name: "v_cmp_eq_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpLeI64:                {Name: "v_cmp_le_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpGtI64:                {Name: "v_cmp_gt_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpNeI64:                {Name: "v_cmp_ne_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpGeI64:                {Name: "v_cmp_ge_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpTI64:                 {Name: "v_cmp_t_i64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpFU64:                 {Name: "v_cmp_f_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpLtU64:                {Name: "v_cmp_lt_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpEqU64:                {Name: "v_cmp_eq_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpLeU64:                {Name: "v_cmp_le_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpGtU64:                {Name: "v_cmp_gt_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpNeU64:                {Name: "v_cmp_ne_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpGeU64:                {Name: "v_cmp_ge_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpTU64:                 {Name: "v_cmp_t_u64", Format: VOPC, Latency: LatencyWide, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpClassF16:             {Name: "v_cmp_class_f16", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F16, Anywhere}, {U16, Anywhere}}},
	VCmpClassF32:             {Name: "v_cmp_class_f32", Format: VOPC, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {U32, Anywhere}}},
	VCmpClassF64:             {Name: "v_cmp_class_f64", Format: VOPC, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {U32, Anywhere}}},
	VCmpxFF16:                {Name: "v_cmpx_f_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxLtF16:               {Name: "v_cmpx_lt_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxEqF16:               {Name: "v_cmpx_eq_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxLeF16:               {Name: "v_cmpx_le_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxGtF16:               {Name: "v_cmpx_gt_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxLgF16:               {Name: "v_cmpx_lg_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxGeF16:               {Name: "v_cmpx_ge_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxOF16:                {Name: "v_cmpx_o_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxUF16:                {Name: "v_cmpx_u_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNgeF16:              {Name: "v_cmpx_nge_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNlgF16:              {Name: "v_cmpx_nlg_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNgtF16:              {Name: "v_cmpx_ngt_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNleF16:              {Name: "v_cmpx_nle_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNeqF16:              {Name: "v_cmpx_neq_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxNltF16:              {Name: "v_cmpx_nlt_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxTF16:                {Name: "v_cmpx_t_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCmpxFF32:                {Name: "v_cmpx_f_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxLtF32:               {Name: "v_cmpx_lt_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxEqF32:               {Name: "v_cmpx_eq_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxLeF32:               {Name: "v_cmpx_le_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxGtF32:               {Name: "v_cmpx_gt_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxLgF32:               {Name: "v_cmpx_lg_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxGeF32:               {Name: "v_cmpx_ge_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxOF32:                {Name: "v_cmpx_o_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxUF32:                {Name: "v_cmpx_u_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNgeF32:              {Name: "v_cmpx_nge_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNlgF32:              {Name: "v_cmpx_nlg_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNgtF32:              {Name: "v_cmpx_ngt_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNleF32:              {Name: "v_cmpx_nle_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNeqF32:              {Name: "v_cmpx_neq_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxNltF32:              {Name: "v_cmpx_nlt_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxTF32:                {Name: "v_cmpx_t_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VCmpxLtI16:               {Name: "v_cmpx_lt_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxEqI16:               {Name: "v_cmpx_eq_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxLeI16:               {Name: "v_cmpx_le_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxGtI16:               {Name: "v_cmpx_gt_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxNeI16:               {Name: "v_cmpx_ne_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxGeI16:               {Name: "v_cmpx_ge_i16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VCmpxLtU16:               {Name: "v_cmpx_lt_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxEqU16:               {Name: "v_cmpx_eq_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxLeU16:               {Name: "v_cmpx_le_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxGtU16:               {Name: "v_cmpx_gt_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxNeU16:               {Name: "v_cmpx_ne_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxGeU16:               {Name: "v_cmpx_ge_u16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VCmpxFI32:                {Name: "v_cmpx_f_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxLtI32:               {Name: "v_cmpx_lt_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxEqI32:               {Name: "v_cmpx_eq_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxLeI32:               {Name: "v_cmpx_le_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxGtI32:               {Name: "v_cmpx_gt_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxNeI32:               {Name: "v_cmpx_ne_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxGeI32:               {Name: "v_cmpx_ge_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxTI32:                {Name: "v_cmpx_t_i32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VCmpxFU32:                {Name: "v_cmpx_f_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxLtU32:               {Name: "v_cmpx_lt_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxEqU32:               {Name: "v_cmpx_eq_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxLeU32:               {Name: "v_cmpx_le_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxGtU32:               {Name: "v_cmpx_gt_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxNeU32:               {Name: "v_cmpx_ne_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxGeU32:               {Name: "v_cmpx_ge_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxTU32:                {Name: "v_cmpx_t_u32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCmpxFF64:                {Name: "v_cmpx_f_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxLtF64:               {Name: "v_cmpx_lt_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxEqF64:               {Name: "v_cmpx_eq_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxLeF64:               {Name: "v_cmpx_le_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxGtF64:               {Name: "v_cmpx_gt_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxLgF64:               {Name: "v_cmpx_lg_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxGeF64:               {Name: "v_cmpx_ge_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxOF64:                {Name: "v_cmpx_o_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxUF64:                {Name: "v_cmpx_u_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNgeF64:              {Name: "v_cmpx_nge_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNlgF64:              {Name: "v_cmpx_nlg_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNgtF64:              {Name: "v_cmpx_ngt_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNleF64:              {Name: "v_cmpx_nle_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNeqF64:              {Name: "v_cmpx_neq_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxNltF64:              {Name: "v_cmpx_nlt_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxTF64:                {Name: "v_cmpx_t_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VCmpxFI64:                {Name: "v_cmpx_f_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxLtI64:               {Name: "v_cmpx_lt_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxEqI64:               {Name: "v_cmpx_eq_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxLeI64:               {Name: "v_cmpx_le_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxGtI64:               {Name: "v_cmpx_gt_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxNeI64:               {Name: "v_cmpx_ne_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxGeI64:               {Name: "v_cmpx_ge_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxTI64:                {Name: "v_cmpx_t_i64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{I64, Anywhere}, {I64, Anywhere}}},
	VCmpxFU64:                {Name: "v_cmpx_f_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxLtU64:               {Name: "v_cmpx_lt_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxEqU64:               {Name: "v_cmpx_eq_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxLeU64:               {Name: "v_cmpx_le_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxGtU64:               {Name: "v_cmpx_gt_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxNeU64:               {Name: "v_cmpx_ne_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxGeU64:               {Name: "v_cmpx_ge_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxTU64:                {Name: "v_cmpx_t_u64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{U64, Anywhere}, {U64, Anywhere}}},
	VCmpxClassF16:            {Name: "v_cmpx_class_f16", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F16, Anywhere}, {U16, Anywhere}}},
	VCmpxClassF32:            {Name: "v_cmpx_class_f32", Format: VOPC, Latency: LatencyVALU, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F32, Anywhere}, {U32, Anywhere}}},
	VCmpxClassF64:            {Name: "v_cmpx_class_f64", Format: VOPC, Latency: LatencyWide, Flags: WritesExec | ReadsExec, Src: [3]Slot{{F64, Anywhere}, {U32, Anywhere}}},
	VCndmaskB32:              {Name: "v_cndmask_b32", Format: VOP2, Latency: LatencyVALU, dualCode: 9, Flags: SignModifiers | ReadsExec | Pairs, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {Mask, InSGPR}}},
	VAddF32:                  {Name: "v_add_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 4, Flags: Commutes | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VMulF32:                  {Name: "v_mul_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 3, Flags: Commutes | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VMinF32:                  {Name: "v_min_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 11, Flags: Commutes | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VMaxF32:                  {Name: "v_max_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 10, Flags: Commutes | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VMinI32:                  {Name: "v_min_i32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VMaxI32:                  {Name: "v_max_i32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VMinU32:                  {Name: "v_min_u32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMaxU32:                  {Name: "v_max_u32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VAndB32:                  {Name: "v_and_b32", Format: VOP2, Latency: LatencyVALU, dualCode: 18, Flags: Commutes | ReadsExec | Pairs, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VOrB32:                   {Name: "v_or_b32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VXorB32:                  {Name: "v_xor_b32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VXnorB32:                 {Name: "v_xnor_b32", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VAddF16:                  {Name: "v_add_f16", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VMulF16:                  {Name: "v_mul_f16", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VMaxF16:                  {Name: "v_max_f16", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VMinF16:                  {Name: "v_min_f16", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VSubF32:                  {Name: "v_sub_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 5, Flags: ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VSubrevF32:               {Name: "v_subrev_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 6, Flags: ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VSubF16:                  {Name: "v_sub_f16", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VSubrevF16:               {Name: "v_subrev_f16", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VLshlrevB32:              {Name: "v_lshlrev_b32", Format: VOP2, Latency: LatencyVALU, dualCode: 17, Flags: ReadsExec | Pairs, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VLshrrevB32:              {Name: "v_lshrrev_b32", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VAshrrevI32:              {Name: "v_ashrrev_i32", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VMulI32I24:               {Name: "v_mul_i32_i24", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I24, Anywhere}, {I24, Anywhere}}},
	VMulU32U24:               {Name: "v_mul_u32_u24", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U24, Anywhere}, {U24, Anywhere}}},
	VAddNcU32:                {Name: "v_add_nc_u32", Format: VOP2, Latency: LatencyVALU, dualCode: 16, Flags: Commutes | Saturates | ReadsExec | Pairs, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMulHiI32I24:             {Name: "v_mul_hi_i32_i24", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I24, Anywhere}, {I24, Anywhere}}},
	VMulHiU32U24:             {Name: "v_mul_hi_u32_u24", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U24, Anywhere}, {U24, Anywhere}}},
	VAddCoCiU32:              {Name: "v_add_co_ci_u32", Format: VOP2, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {Mask, InSGPR}}},
	VSubCoCiU32:              {Name: "v_sub_co_ci_u32", Format: VOP2, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {Mask, InSGPR}}},
	VSubrevCoCiU32:           {Name: "v_subrev_co_ci_u32", Format: VOP2, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {Mask, InSGPR}}},
	VSubNcU32:                {Name: "v_sub_nc_u32", Format: VOP2, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VSubrevNcU32:             {Name: "v_subrev_nc_u32", Format: VOP2, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VFmacF32:                 {Name: "v_fmac_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 0, Flags: Commutes | ReadsDst | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VFmacF16:                 {Name: "v_fmac_f16", Format: VOP2, Latency: LatencyVALU, Flags: Commutes | ReadsDst | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VFmamkF32:                {Name: "v_fmamk_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 2, Flags: ShortOnly | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, InLiteral}, {F32, InVGPR}}},
	VFmamkF16:                {Name: "v_fmamk_f16", Format: VOP2, Latency: LatencyVALU, Flags: ShortOnly | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, InLiteral}, {F16, InVGPR}}},
	VFmaakF32:                {Name: "v_fmaak_f32", Format: VOP2, Latency: LatencyVALU, dualCode: 1, Flags: ShortOnly | ReadsExec | Pairs, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, InVGPR}, {F32, InLiteral}}},
	VFmaakF16:                {Name: "v_fmaak_f16", Format: VOP2, Latency: LatencyVALU, Flags: ShortOnly | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, InVGPR}, {F16, InLiteral}}},
	VCvtPkRtzF16F32:          {Name: "v_cvt_pk_rtz_f16_f32", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}}},
	VLdexpF16:                {Name: "v_ldexp_f16", Format: VOP2, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {I16, Anywhere}}},
	VNop:                     {Name: "v_nop", Format: VOP1, Latency: LatencyVALU, Flags: Ordered | ReadsExec},
	VReadfirstlaneB32:        {Name: "v_readfirstlane_b32", Format: VOP1, Latency: LatencyVALU, Flags: ShortOnly | CrossesLanes | ReadsExec, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InVGPR}}},
	VMovB32:                  {Name: "v_mov_b32", Format: VOP1, Latency: LatencyVALU, dualCode: 8, Flags: ReadsExec | Pairs, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtF32I32:               {Name: "v_cvt_f32_i32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{I32, Anywhere}}},
	VCvtF32U32:               {Name: "v_cvt_f32_u32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtU32F32:               {Name: "v_cvt_u32_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtI32F32:               {Name: "v_cvt_i32_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtF16F32:               {Name: "v_cvt_f16_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtF32F16:               {Name: "v_cvt_f32_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VCvtNearestI32F32:        {Name: "v_cvt_nearest_i32_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtFloorI32F32:          {Name: "v_cvt_floor_i32_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VFractF32:                {Name: "v_fract_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VTruncF32:                {Name: "v_trunc_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCeilF32:                 {Name: "v_ceil_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VRndneF32:                {Name: "v_rndne_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VFloorF32:                {Name: "v_floor_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VNotB32:                  {Name: "v_not_b32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VBfrevB32:                {Name: "v_bfrev_b32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VClzI32U32:               {Name: "v_clz_i32_u32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCtzI32B32:               {Name: "v_ctz_i32_b32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VClsI32:                  {Name: "v_cls_i32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}}},
	VFrexpExpI32F32:          {Name: "v_frexp_exp_i32_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VFrexpMantF32:            {Name: "v_frexp_mant_f32", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtF16U16:               {Name: "v_cvt_f16_u16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{U16, Anywhere}}},
	VCvtF16I16:               {Name: "v_cvt_f16_i16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{I16, Anywhere}}},
	VCvtU16F16:               {Name: "v_cvt_u16_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VCvtI16F16:               {Name: "v_cvt_i16_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VFrexpMantF16:            {Name: "v_frexp_mant_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VFrexpExpI16F16:          {Name: "v_frexp_exp_i16_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VFloorF16:                {Name: "v_floor_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VCeilF16:                 {Name: "v_ceil_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VTruncF16:                {Name: "v_trunc_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VRndneF16:                {Name: "v_rndne_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VFractF16:                {Name: "v_fract_f16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VMovB16:                  {Name: "v_mov_b16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}}},
	VNotB16:                  {Name: "v_not_b16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}}},
	VCvtI32I16:               {Name: "v_cvt_i32_i16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I16, Anywhere}}},
	VCvtU32U16:               {Name: "v_cvt_u32_u16", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U16, Anywhere}}},
	VCvtF32Ubyte0:            {Name: "v_cvt_f32_ubyte0", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtF32Ubyte1:            {Name: "v_cvt_f32_ubyte1", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtF32Ubyte2:            {Name: "v_cvt_f32_ubyte2", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtF32Ubyte3:            {Name: "v_cvt_f32_ubyte3", Format: VOP1, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VCvtI32F64:               {Name: "v_cvt_i32_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VCvtF64I32:               {Name: "v_cvt_f64_i32", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{I32, Anywhere}}},
	VCvtF32F64:               {Name: "v_cvt_f32_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VCvtF64F32:               {Name: "v_cvt_f64_f32", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCvtU32F64:               {Name: "v_cvt_u32_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VCvtF64U32:               {Name: "v_cvt_f64_u32", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VTruncF64:                {Name: "v_trunc_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VCeilF64:                 {Name: "v_ceil_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VRndneF64:                {Name: "v_rndne_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VFloorF64:                {Name: "v_floor_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VFrexpExpI32F64:          {Name: "v_frexp_exp_i32_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VFrexpMantF64:            {Name: "v_frexp_mant_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VFractF64:                {Name: "v_fract_f64", Format: VOP1, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VExpF32:                  {Name: "v_exp_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VLogF32:                  {Name: "v_log_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VRcpF32:                  {Name: "v_rcp_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VRcpIflagF32:             {Name: "v_rcp_iflag_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VRsqF32:                  {Name: "v_rsq_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VSqrtF32:                 {Name: "v_sqrt_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VSinF32:                  {Name: "v_sin_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VCosF32:                  {Name: "v_cos_f32", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}}},
	VRcpF16:                  {Name: "v_rcp_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VSqrtF16:                 {Name: "v_sqrt_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VRsqF16:                  {Name: "v_rsq_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VLogF16:                  {Name: "v_log_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VExpF16:                  {Name: "v_exp_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VSinF16:                  {Name: "v_sin_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VCosF16:                  {Name: "v_cos_f16", Format: VOP1, Latency: LatencyTrans, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}}},
	VRcpF64:                  {Name: "v_rcp_f64", Format: VOP1, Latency: LatencyTransDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VRsqF64:                  {Name: "v_rsq_f64", Format: VOP1, Latency: LatencyTransDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VSqrtF64:                 {Name: "v_sqrt_f64", Format: VOP1, Latency: LatencyTransDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}}},
	VMovreldB32:              {Name: "v_movreld_b32", Format: VOP1, Latency: LatencyVALU, Flags: IndexesDst | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}}},
	VMovrelsB32:              {Name: "v_movrels_b32", Format: VOP1, Latency: LatencyVALU, Flags: IndexesSrc | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	VSwapB32:                 {Name: "v_swap_b32", Format: VOP1, Latency: LatencyWide, Flags: ShortOnly | ReadsDst | WritesSrc | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	VSwapB16:                 {Name: "v_swap_b16", Format: VOP1, Latency: LatencyWide, Flags: ShortOnly | ReadsDst | WritesSrc | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, InVGPR}}},
	VMadI32I24:               {Name: "v_mad_i32_i24", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I24, Anywhere}, {I24, Anywhere}, {I32, Anywhere}}},
	VMadU32U24:               {Name: "v_mad_u32_u24", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U24, Anywhere}, {U24, Anywhere}, {U32, Anywhere}}},
	VMadU16:                  {Name: "v_mad_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {U16, Anywhere}}},
	VMadI16:                  {Name: "v_mad_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}, {I16, Anywhere}}},
	VMadU32U16:               {Name: "v_mad_u32_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {U32, Anywhere}}},
	VMadI32I16:               {Name: "v_mad_i32_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}, {I32, Anywhere}}},
	VFmaF32:                  {Name: "v_fma_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VFmaF16:                  {Name: "v_fma_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VXor3B32:                 {Name: "v_xor3_b32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VXadU32:                  {Name: "v_xad_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VAddLshlU32:              {Name: "v_add_lshl_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMin3F32:                 {Name: "v_min3_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VMin3I32:                 {Name: "v_min3_i32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VMin3U32:                 {Name: "v_min3_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMax3F32:                 {Name: "v_max3_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VMax3I32:                 {Name: "v_max3_i32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VMax3U32:                 {Name: "v_max3_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMed3F32:                 {Name: "v_med3_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VMed3I32:                 {Name: "v_med3_i32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VMed3U32:                 {Name: "v_med3_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMin3F16:                 {Name: "v_min3_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VMin3I16:                 {Name: "v_min3_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}, {I16, Anywhere}}},
	VMin3U16:                 {Name: "v_min3_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {U16, Anywhere}}},
	VMax3F16:                 {Name: "v_max3_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VMax3I16:                 {Name: "v_max3_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}, {I16, Anywhere}}},
	VMax3U16:                 {Name: "v_max3_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {U16, Anywhere}}},
	VMed3F16:                 {Name: "v_med3_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VMed3I16:                 {Name: "v_med3_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}, {I16, Anywhere}}},
	VMed3U16:                 {Name: "v_med3_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {U16, Anywhere}}},
	VAdd3U32:                 {Name: "v_add3_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VAndOrB32:                {Name: "v_and_or_b32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VOr3B32:                  {Name: "v_or3_b32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMaxminF32:               {Name: "v_maxmin_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VMinmaxF32:               {Name: "v_minmax_f32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VMaxminF16:               {Name: "v_maxmin_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VMinmaxF16:               {Name: "v_minmax_f16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VMaxminU32:               {Name: "v_maxmin_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMinmaxU32:               {Name: "v_minmax_u32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VMaxminI32:               {Name: "v_maxmin_i32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VMinmaxI32:               {Name: "v_minmax_i32", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VBfeU32:                  {Name: "v_bfe_u32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VBfeI32:                  {Name: "v_bfe_i32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I32, Anywhere}}},
	VBfiB32:                  {Name: "v_bfi_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VDivFixupF32:             {Name: "v_div_fixup_f32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VDivFixupF16:             {Name: "v_div_fixup_f16", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}, {F16, Anywhere}}},
	VPermB32:                 {Name: "v_perm_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VLshlAddU32:              {Name: "v_lshl_add_u32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VLshlOrB32:               {Name: "v_lshl_or_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VAlignbitB32:             {Name: "v_alignbit_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U16, Anywhere}}},
	VAlignbyteB32:            {Name: "v_alignbyte_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U16, Anywhere}}},
	VLerpU8:                  {Name: "v_lerp_u8", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VSadU8:                   {Name: "v_sad_u8", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VSadU16:                  {Name: "v_sad_u16", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VSadU32:                  {Name: "v_sad_u32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VFmaF64:                  {Name: "v_fma_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}, {F64, Anywhere}}},
	VDivFixupF64:             {Name: "v_div_fixup_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}, {F64, Anywhere}}},
	VDivFmasF32:              {Name: "v_div_fmas_f32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsVCC | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VDivFmasF64:              {Name: "v_div_fmas_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsVCC | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}, {F64, Anywhere}}},
	VPermlane16B32:           {Name: "v_permlane16_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsDst | CrossesLanes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InScalar}, {U32, InScalar}}},
	VPermlanex16B32:          {Name: "v_permlanex16_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsDst | CrossesLanes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InScalar}, {U32, InScalar}}},
	VCndmaskB16:              {Name: "v_cndmask_b16", Format: VOP3, Latency: LatencyVALU, Flags: SignModifiers | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}, {Mask, InSGPR}}},
	VDivScaleF32:             {Name: "v_div_scale_f32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VDivScaleF64:             {Name: "v_div_scale_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}, {F64, Anywhere}}},
	VMadU64U32:               {Name: "v_mad_u64_u32", Format: VOP3, Latency: LatencyMultiply, Flags: Commutes | EarlyClobber | ReadsExec, Dst: Slot{U64, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U64, Anywhere}}},
	VMadI64I32:               {Name: "v_mad_i64_i32", Format: VOP3, Latency: LatencyMultiply, Flags: Commutes | EarlyClobber | ReadsExec, Dst: Slot{I64, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}, {I64, Anywhere}}},
	VAddCoU32:                {Name: "v_add_co_u32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VSubCoU32:                {Name: "v_sub_co_u32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VSubrevCoU32:             {Name: "v_subrev_co_u32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Carry: Slot{Mask, InSGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VAddNcU16:                {Name: "v_add_nc_u16", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VSubNcU16:                {Name: "v_sub_nc_u16", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VAddNcI16:                {Name: "v_add_nc_i16", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VSubNcI16:                {Name: "v_sub_nc_i16", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VSubNcI32:                {Name: "v_sub_nc_i32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VAddNcI32:                {Name: "v_add_nc_i32", Format: VOP3, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VMulLoU16:                {Name: "v_mul_lo_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VMaxU16:                  {Name: "v_max_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VMaxI16:                  {Name: "v_max_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VMinU16:                  {Name: "v_min_u16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VMinI16:                  {Name: "v_min_i16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VAndB16:                  {Name: "v_and_b16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VOrB16:                   {Name: "v_or_b16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VXorB16:                  {Name: "v_xor_b16", Format: VOP3, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VBfmB32:                  {Name: "v_bfm_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VBcntU32B32:              {Name: "v_bcnt_u32_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMbcntLoU32B32:           {Name: "v_mbcnt_lo_u32_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMbcntHiU32B32:           {Name: "v_mbcnt_hi_u32_b32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VLshlrevB16:              {Name: "v_lshlrev_b16", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VLshrrevB16:              {Name: "v_lshrrev_b16", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U16, Anywhere}, {U16, Anywhere}}},
	VAshrrevI16:              {Name: "v_ashrrev_i16", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{I16, Anywhere}, {I16, Anywhere}}},
	VPackB32F16:              {Name: "v_pack_b32_f16", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{F16, Anywhere}, {F16, Anywhere}}},
	VCvtPkU16U32:             {Name: "v_cvt_pk_u16_u32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VCvtPkI16I32:             {Name: "v_cvt_pk_i16_i32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VLdexpF32:                {Name: "v_ldexp_f32", Format: VOP3, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {I32, Anywhere}}},
	VAddF64:                  {Name: "v_add_f64", Format: VOP3, Latency: LatencyDouble, Flags: Commutes | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VMulF64:                  {Name: "v_mul_f64", Format: VOP3, Latency: LatencyDouble, Flags: Commutes | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VMinF64:                  {Name: "v_min_f64", Format: VOP3, Latency: LatencyDouble, Flags: Commutes | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VMaxF64:                  {Name: "v_max_f64", Format: VOP3, Latency: LatencyDouble, Flags: Commutes | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {F64, Anywhere}}},
	VLdexpF64:                {Name: "v_ldexp_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {I32, Anywhere}}},
	VTrigPreopF64:            {Name: "v_trig_preop_f64", Format: VOP3, Latency: LatencyDouble, Flags: ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{F64, Anywhere}, {I32, Anywhere}}},
	VMulLoU32:                {Name: "v_mul_lo_u32", Format: VOP3, Latency: LatencyMultiply, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMulHiU32:                {Name: "v_mul_hi_u32", Format: VOP3, Latency: LatencyMultiply, Flags: Commutes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}}},
	VMulHiI32:                {Name: "v_mul_hi_i32", Format: VOP3, Latency: LatencyMultiply, Flags: Commutes | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{I32, Anywhere}, {I32, Anywhere}}},
	VLshlrevB64:              {Name: "v_lshlrev_b64", Format: VOP3, Latency: LatencyWide, Flags: OneScalar | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U64, Anywhere}}},
	VLshrrevB64:              {Name: "v_lshrrev_b64", Format: VOP3, Latency: LatencyWide, Flags: OneScalar | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U64, Anywhere}}},
	VAshrrevI64:              {Name: "v_ashrrev_i64", Format: VOP3, Latency: LatencyWide, Flags: OneScalar | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {I64, Anywhere}}},
	VReadlaneB32:             {Name: "v_readlane_b32", Format: VOP3, Latency: LatencyVALU, Flags: IgnoresExec | CrossesLanes, Dst: Slot{U32, InSGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InSGPR | InInline}}},
	VWritelaneB32:            {Name: "v_writelane_b32", Format: VOP3, Latency: LatencyVALU, Flags: IgnoresExec | CrossesLanes | ReadsDst, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InScalar}, {U32, InSGPR | InInline}}},
	VPkMadI16:                {Name: "v_pk_mad_i16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkMadU16:                {Name: "v_pk_mad_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | Saturates | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkAddI16:                {Name: "v_pk_add_i16", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkSubI16:                {Name: "v_pk_sub_i16", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkAddU16:                {Name: "v_pk_add_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkSubU16:                {Name: "v_pk_sub_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkLshlrevB16:            {Name: "v_pk_lshlrev_b16", Format: VOP3P, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkLshrrevB16:            {Name: "v_pk_lshrrev_b16", Format: VOP3P, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkAshrrevI16:            {Name: "v_pk_ashrrev_i16", Format: VOP3P, Latency: LatencyVALU, Flags: ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkMulLoU16:              {Name: "v_pk_mul_lo_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkMaxI16:                {Name: "v_pk_max_i16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkMinI16:                {Name: "v_pk_min_i16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedI16, InVGPR}, Src: [3]Slot{{PackedI16, Anywhere}, {PackedI16, Anywhere}}},
	VPkMaxU16:                {Name: "v_pk_max_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkMinU16:                {Name: "v_pk_min_u16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedU16, InVGPR}, Src: [3]Slot{{PackedU16, Anywhere}, {PackedU16, Anywhere}}},
	VPkAddF16:                {Name: "v_pk_add_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedF16, InVGPR}, Src: [3]Slot{{PackedF16, Anywhere}, {PackedF16, Anywhere}}},
	VPkMulF16:                {Name: "v_pk_mul_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedF16, InVGPR}, Src: [3]Slot{{PackedF16, Anywhere}, {PackedF16, Anywhere}}},
	VPkMinF16:                {Name: "v_pk_min_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedF16, InVGPR}, Src: [3]Slot{{PackedF16, Anywhere}, {PackedF16, Anywhere}}},
	VPkMaxF16:                {Name: "v_pk_max_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedF16, InVGPR}, Src: [3]Slot{{PackedF16, Anywhere}, {PackedF16, Anywhere}}},
	VPkFmaF16:                {Name: "v_pk_fma_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Commutes | ReadsExec, Dst: Slot{PackedF16, InVGPR}, Src: [3]Slot{{PackedF16, Anywhere}, {PackedF16, Anywhere}, {PackedF16, Anywhere}}},
	VDot4I32Iu8:              {Name: "v_dot4_i32_iu8", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {I32, Anywhere}}},
	VDot4U32U8:               {Name: "v_dot4_u32_u8", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VDot8I32Iu4:              {Name: "v_dot8_i32_iu4", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {I32, Anywhere}}},
	VDot8U32U4:               {Name: "v_dot8_u32_u4", Format: VOP3P, Latency: LatencyVALU, Flags: Saturates | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, Anywhere}, {U32, Anywhere}, {U32, Anywhere}}},
	VFmaMixF32:               {Name: "v_fma_mix_f32", Format: VOP3P, Latency: LatencyVALU, Flags: Mixed | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VFmaMixloF16:             {Name: "v_fma_mixlo_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Mixed | LowHalf | ReadsDst | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	VFmaMixhiF16:             {Name: "v_fma_mixhi_f16", Format: VOP3P, Latency: LatencyVALU, Flags: Mixed | HighHalf | ReadsDst | ReadsExec, Dst: Slot{F16, InVGPR}, Src: [3]Slot{{F32, Anywhere}, {F32, Anywhere}, {F32, Anywhere}}},
	DSLoadB32:                {Name: "ds_load_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadI8:                 {Name: "ds_load_i8", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU8:                 {Name: "ds_load_u8", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadI16:                {Name: "ds_load_i16", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU16:                {Name: "ds_load_u16", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadB64:                {Name: "ds_load_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadB96:                {Name: "ds_load_b96", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{B96, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadB128:               {Name: "ds_load_b128", Format: DS, Latency: LatencyLDS, Flags: Loads | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoad2addrB32:           {Name: "ds_load_2addr_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | TwoAddresses | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoad2addrStride64B32:   {Name: "ds_load_2addr_stride64_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | TwoAddresses | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoad2addrB64:           {Name: "ds_load_2addr_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | TwoAddresses | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoad2addrStride64B64:   {Name: "ds_load_2addr_stride64_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | TwoAddresses | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU8D16:              {Name: "ds_load_u8_d16", Format: DS, Latency: LatencyLDS, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadI8D16:              {Name: "ds_load_i8_d16", Format: DS, Latency: LatencyLDS, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU16D16:             {Name: "ds_load_u16_d16", Format: DS, Latency: LatencyLDS, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU8D16Hi:            {Name: "ds_load_u8_d16_hi", Format: DS, Latency: LatencyLDS, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadI8D16Hi:            {Name: "ds_load_i8_d16_hi", Format: DS, Latency: LatencyLDS, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSLoadU16D16Hi:           {Name: "ds_load_u16_d16_hi", Format: DS, Latency: LatencyLDS, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSStoreB32:               {Name: "ds_store_b32", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSStoreB8:                {Name: "ds_store_b8", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U8, InVGPR}}},
	DSStoreB16:               {Name: "ds_store_b16", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U16, InVGPR}}},
	DSStoreB64:               {Name: "ds_store_b64", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSStoreB96:               {Name: "ds_store_b96", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {B96, InVGPR}}},
	DSStoreB128:              {Name: "ds_store_b128", Format: DS, Latency: LatencyLDS, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {B128, InVGPR}}},
	DSStore2addrB32:          {Name: "ds_store_2addr_b32", Format: DS, Latency: LatencyLDS, Flags: Stores | TwoAddresses | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}, {U32, InVGPR}}},
	DSStore2addrStride64B32:  {Name: "ds_store_2addr_stride64_b32", Format: DS, Latency: LatencyLDS, Flags: Stores | TwoAddresses | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}, {U32, InVGPR}}},
	DSStore2addrB64:          {Name: "ds_store_2addr_b64", Format: DS, Latency: LatencyLDS, Flags: Stores | TwoAddresses | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}, {U64, InVGPR}}},
	DSStore2addrStride64B64:  {Name: "ds_store_2addr_stride64_b64", Format: DS, Latency: LatencyLDS, Flags: Stores | TwoAddresses | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}, {U64, InVGPR}}},
	DSStoreB8D16Hi:           {Name: "ds_store_b8_d16_hi", Format: DS, Latency: LatencyLDS, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U8, InVGPR}}},
	DSStoreB16D16Hi:          {Name: "ds_store_b16_d16_hi", Format: DS, Latency: LatencyLDS, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U16, InVGPR}}},
	DSAddU32:                 {Name: "ds_add_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSSubU32:                 {Name: "ds_sub_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSRsubU32:                {Name: "ds_rsub_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSIncU32:                 {Name: "ds_inc_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSDecU32:                 {Name: "ds_dec_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSMinI32:                 {Name: "ds_min_i32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {I32, InVGPR}}},
	DSMaxI32:                 {Name: "ds_max_i32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {I32, InVGPR}}},
	DSMinU32:                 {Name: "ds_min_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSMaxU32:                 {Name: "ds_max_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSAndB32:                 {Name: "ds_and_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSOrB32:                  {Name: "ds_or_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSXorB32:                 {Name: "ds_xor_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSAddU64:                 {Name: "ds_add_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSSubU64:                 {Name: "ds_sub_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSRsubU64:                {Name: "ds_rsub_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSIncU64:                 {Name: "ds_inc_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSDecU64:                 {Name: "ds_dec_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMinI64:                 {Name: "ds_min_i64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {I64, InVGPR}}},
	DSMaxI64:                 {Name: "ds_max_i64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {I64, InVGPR}}},
	DSMinU64:                 {Name: "ds_min_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMaxU64:                 {Name: "ds_max_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSAndB64:                 {Name: "ds_and_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSOrB64:                  {Name: "ds_or_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSXorB64:                 {Name: "ds_xor_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMinF32:                 {Name: "ds_min_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSMaxF32:                 {Name: "ds_max_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSAddF32:                 {Name: "ds_add_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSMinF64:                 {Name: "ds_min_f64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {F64, InVGPR}}},
	DSMaxF64:                 {Name: "ds_max_f64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {F64, InVGPR}}},
	DSCmpstoreB32:            {Name: "ds_cmpstore_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}, {U32, InVGPR}}},
	DSCmpstoreB64:            {Name: "ds_cmpstore_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}, {U64, InVGPR}}},
	DSAddRtnU32:              {Name: "ds_add_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSSubRtnU32:              {Name: "ds_sub_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSRsubRtnU32:             {Name: "ds_rsub_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSIncRtnU32:              {Name: "ds_inc_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSDecRtnU32:              {Name: "ds_dec_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSMinRtnI32:              {Name: "ds_min_rtn_i32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {I32, InVGPR}}},
	DSMaxRtnI32:              {Name: "ds_max_rtn_i32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {I32, InVGPR}}},
	DSMinRtnU32:              {Name: "ds_min_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSMaxRtnU32:              {Name: "ds_max_rtn_u32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSAddRtnU64:              {Name: "ds_add_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSSubRtnU64:              {Name: "ds_sub_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSRsubRtnU64:             {Name: "ds_rsub_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSIncRtnU64:              {Name: "ds_inc_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSDecRtnU64:              {Name: "ds_dec_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMinRtnI64:              {Name: "ds_min_rtn_i64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {I64, InVGPR}}},
	DSMaxRtnI64:              {Name: "ds_max_rtn_i64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {I64, InVGPR}}},
	DSMinRtnU64:              {Name: "ds_min_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMaxRtnU64:              {Name: "ds_max_rtn_u64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSAndRtnB32:              {Name: "ds_and_rtn_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSOrRtnB32:               {Name: "ds_or_rtn_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSXorRtnB32:              {Name: "ds_xor_rtn_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSStorexchgRtnB32:        {Name: "ds_storexchg_rtn_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSAndRtnB64:              {Name: "ds_and_rtn_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSOrRtnB64:               {Name: "ds_or_rtn_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSXorRtnB64:              {Name: "ds_xor_rtn_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSStorexchgRtnB64:        {Name: "ds_storexchg_rtn_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}}},
	DSMinRtnF32:              {Name: "ds_min_rtn_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSMaxRtnF32:              {Name: "ds_max_rtn_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSAddRtnF32:              {Name: "ds_add_rtn_f32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {F32, InVGPR}}},
	DSMinRtnF64:              {Name: "ds_min_rtn_f64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {F64, InVGPR}}},
	DSMaxRtnF64:              {Name: "ds_max_rtn_f64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{F64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {F64, InVGPR}}},
	DSCmpstoreRtnB32:         {Name: "ds_cmpstore_rtn_b32", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}, {U32, InVGPR}}},
	DSCmpstoreRtnB64:         {Name: "ds_cmpstore_rtn_b64", Format: DS, Latency: LatencyLDS, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}, {U64, InVGPR}}},
	DSSwizzleB32:             {Name: "ds_swizzle_b32", Format: DS, Latency: LatencyLDS, Flags: CrossesLanes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}}},
	DSPermuteB32:             {Name: "ds_permute_b32", Format: DS, Latency: LatencyLDS, Flags: CrossesLanes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	DSBpermuteB32:            {Name: "ds_bpermute_b32", Format: DS, Latency: LatencyLDS, Flags: CrossesLanes | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}}},
	FlatLoadU8:               {Name: "flat_load_u8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadI8:               {Name: "flat_load_i8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadU16:              {Name: "flat_load_u16", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadI16:              {Name: "flat_load_i16", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadB32:              {Name: "flat_load_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadB64:              {Name: "flat_load_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadB96:              {Name: "flat_load_b96", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B96, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadB128:             {Name: "flat_load_b128", Format: Flat, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	ScratchLoadU8:            {Name: "scratch_load_u8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadI8:            {Name: "scratch_load_i8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadU16:           {Name: "scratch_load_u16", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadI16:           {Name: "scratch_load_i16", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadB32:           {Name: "scratch_load_b32", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadB64:           {Name: "scratch_load_b64", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadB96:           {Name: "scratch_load_b96", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B96, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadB128:          {Name: "scratch_load_b128", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	GlobalLoadU8:             {Name: "global_load_u8", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadI8:             {Name: "global_load_i8", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadU16:            {Name: "global_load_u16", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadI16:            {Name: "global_load_i16", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{I16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadB32:            {Name: "global_load_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadB64:            {Name: "global_load_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadB96:            {Name: "global_load_b96", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B96, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadB128:           {Name: "global_load_b128", Format: Global, Latency: LatencyVMEM, Flags: Loads | ReadsExec, Dst: Slot{B128, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	FlatLoadD16U8:            {Name: "flat_load_d16_u8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadD16I8:            {Name: "flat_load_d16_i8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadD16B16:           {Name: "flat_load_d16_b16", Format: Flat, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	ScratchLoadD16U8:         {Name: "scratch_load_d16_u8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadD16I8:         {Name: "scratch_load_d16_i8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadD16B16:        {Name: "scratch_load_d16_b16", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	GlobalLoadD16U8:          {Name: "global_load_d16_u8", Format: Global, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadD16I8:          {Name: "global_load_d16_i8", Format: Global, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadD16B16:         {Name: "global_load_d16_b16", Format: Global, Latency: LatencyVMEM, Flags: Loads | LowHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	FlatLoadD16HiU8:          {Name: "flat_load_d16_hi_u8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadD16HiI8:          {Name: "flat_load_d16_hi_i8", Format: Flat, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	FlatLoadD16HiB16:         {Name: "flat_load_d16_hi_b16", Format: Flat, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {}}},
	ScratchLoadD16HiU8:       {Name: "scratch_load_d16_hi_u8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadD16HiI8:       {Name: "scratch_load_d16_hi_i8", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	ScratchLoadD16HiB16:      {Name: "scratch_load_d16_hi_b16", Format: Scratch, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U32, InVGPR}, {}, {U32, InSGPR}}},
	GlobalLoadD16HiU8:        {Name: "global_load_d16_hi_u8", Format: Global, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadD16HiI8:        {Name: "global_load_d16_hi_i8", Format: Global, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{I8, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	GlobalLoadD16HiB16:       {Name: "global_load_d16_hi_b16", Format: Global, Latency: LatencyVMEM, Flags: Loads | HighHalf | ReadsDst | ReadsExec, Dst: Slot{U16, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {}, {U64, InSGPR}}},
	FlatStoreB8:              {Name: "flat_store_b8", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U8, InVGPR}, {}}},
	FlatStoreB16:             {Name: "flat_store_b16", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U16, InVGPR}, {}}},
	FlatStoreB32:             {Name: "flat_store_b32", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatStoreB64:             {Name: "flat_store_b64", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatStoreB96:             {Name: "flat_store_b96", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {B96, InVGPR}, {}}},
	FlatStoreB128:            {Name: "flat_store_b128", Format: Flat, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {B128, InVGPR}, {}}},
	ScratchStoreB8:           {Name: "scratch_store_b8", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U8, InVGPR}, {U32, InSGPR}}},
	ScratchStoreB16:          {Name: "scratch_store_b16", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U16, InVGPR}, {U32, InSGPR}}},
	ScratchStoreB32:          {Name: "scratch_store_b32", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U32, InVGPR}, {U32, InSGPR}}},
	ScratchStoreB64:          {Name: "scratch_store_b64", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U64, InVGPR}, {U32, InSGPR}}},
	ScratchStoreB96:          {Name: "scratch_store_b96", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {B96, InVGPR}, {U32, InSGPR}}},
	ScratchStoreB128:         {Name: "scratch_store_b128", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {B128, InVGPR}, {U32, InSGPR}}},
	GlobalStoreB8:            {Name: "global_store_b8", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U8, InVGPR}, {U64, InSGPR}}},
	GlobalStoreB16:           {Name: "global_store_b16", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U16, InVGPR}, {U64, InSGPR}}},
	GlobalStoreB32:           {Name: "global_store_b32", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalStoreB64:           {Name: "global_store_b64", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalStoreB96:           {Name: "global_store_b96", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {B96, InVGPR}, {U64, InSGPR}}},
	GlobalStoreB128:          {Name: "global_store_b128", Format: Global, Latency: LatencyVMEM, Flags: Stores | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {B128, InVGPR}, {U64, InSGPR}}},
	FlatStoreD16HiB8:         {Name: "flat_store_d16_hi_b8", Format: Flat, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U8, InVGPR}, {}}},
	FlatStoreD16HiB16:        {Name: "flat_store_d16_hi_b16", Format: Flat, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U16, InVGPR}, {}}},
	ScratchStoreD16HiB8:      {Name: "scratch_store_d16_hi_b8", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U8, InVGPR}, {U32, InSGPR}}},
	ScratchStoreD16HiB16:     {Name: "scratch_store_d16_hi_b16", Format: Scratch, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U32, InVGPR}, {U16, InVGPR}, {U32, InSGPR}}},
	GlobalStoreD16HiB8:       {Name: "global_store_d16_hi_b8", Format: Global, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U8, InVGPR}, {U64, InSGPR}}},
	GlobalStoreD16HiB16:      {Name: "global_store_d16_hi_b16", Format: Global, Latency: LatencyVMEM, Flags: Stores | HighHalf | ReadsExec, Src: [3]Slot{{U64, InVGPR}, {U16, InVGPR}, {U64, InSGPR}}},
	FlatAtomicSwapB32:        {Name: "flat_atomic_swap_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicAddU32:         {Name: "flat_atomic_add_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicSubU32:         {Name: "flat_atomic_sub_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicMinI32:         {Name: "flat_atomic_min_i32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I32, InVGPR}, {}}},
	FlatAtomicMinU32:         {Name: "flat_atomic_min_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicMaxI32:         {Name: "flat_atomic_max_i32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I32, InVGPR}, {}}},
	FlatAtomicMaxU32:         {Name: "flat_atomic_max_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	GlobalAtomicSwapB32:      {Name: "global_atomic_swap_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicAddU32:       {Name: "global_atomic_add_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicSubU32:       {Name: "global_atomic_sub_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMinI32:       {Name: "global_atomic_min_i32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMinU32:       {Name: "global_atomic_min_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMaxI32:       {Name: "global_atomic_max_i32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMaxU32:       {Name: "global_atomic_max_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	FlatAtomicSwapB64:        {Name: "flat_atomic_swap_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicAddU64:         {Name: "flat_atomic_add_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicSubU64:         {Name: "flat_atomic_sub_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicMinI64:         {Name: "flat_atomic_min_i64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I64, InVGPR}, {}}},
	FlatAtomicMinU64:         {Name: "flat_atomic_min_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicMaxI64:         {Name: "flat_atomic_max_i64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I64, InVGPR}, {}}},
	FlatAtomicMaxU64:         {Name: "flat_atomic_max_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	GlobalAtomicSwapB64:      {Name: "global_atomic_swap_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicAddU64:       {Name: "global_atomic_add_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicSubU64:       {Name: "global_atomic_sub_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMinI64:       {Name: "global_atomic_min_i64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMinU64:       {Name: "global_atomic_min_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMaxI64:       {Name: "global_atomic_max_i64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{I64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {I64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMaxU64:       {Name: "global_atomic_max_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	FlatAtomicAndB32:         {Name: "flat_atomic_and_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicOrB32:          {Name: "flat_atomic_or_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicXorB32:         {Name: "flat_atomic_xor_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicIncU32:         {Name: "flat_atomic_inc_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicDecU32:         {Name: "flat_atomic_dec_u32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {}}},
	FlatAtomicAndB64:         {Name: "flat_atomic_and_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicOrB64:          {Name: "flat_atomic_or_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicXorB64:         {Name: "flat_atomic_xor_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicIncU64:         {Name: "flat_atomic_inc_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicDecU64:         {Name: "flat_atomic_dec_u64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	GlobalAtomicAndB32:       {Name: "global_atomic_and_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicOrB32:        {Name: "global_atomic_or_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicXorB32:       {Name: "global_atomic_xor_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicIncU32:       {Name: "global_atomic_inc_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicDecU32:       {Name: "global_atomic_dec_u32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicAndB64:       {Name: "global_atomic_and_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicOrB64:        {Name: "global_atomic_or_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicXorB64:       {Name: "global_atomic_xor_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicIncU64:       {Name: "global_atomic_inc_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicDecU64:       {Name: "global_atomic_dec_u64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	FlatAtomicMinF32:         {Name: "flat_atomic_min_f32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {}}},
	FlatAtomicMaxF32:         {Name: "flat_atomic_max_f32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {}}},
	FlatAtomicAddF32:         {Name: "flat_atomic_add_f32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {}}},
	GlobalAtomicMinF32:       {Name: "global_atomic_min_f32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicMaxF32:       {Name: "global_atomic_max_f32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicAddF32:       {Name: "global_atomic_add_f32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{F32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {F32, InVGPR}, {U64, InSGPR}}},
	FlatAtomicCmpswapB32:     {Name: "flat_atomic_cmpswap_b32", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {}}},
	FlatAtomicCmpswapB64:     {Name: "flat_atomic_cmpswap_b64", Format: Flat, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {B128, InVGPR}, {}}},
	GlobalAtomicCmpswapB32:   {Name: "global_atomic_cmpswap_b32", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U32, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {U64, InVGPR}, {U64, InSGPR}}},
	GlobalAtomicCmpswapB64:   {Name: "global_atomic_cmpswap_b64", Format: Global, Latency: LatencyVMEM, Flags: Loads | Stores | ReadsExec, Dst: Slot{U64, InVGPR}, Src: [3]Slot{{U64, InVGPR}, {B128, InVGPR}, {U64, InSGPR}}},
	BufferGl0Inv:             {Name: "buffer_gl0_inv", Format: MUBUF, Latency: LatencyVMEM, Flags: Ordered},
	BufferGl1Inv:             {Name: "buffer_gl1_inv", Format: MUBUF, Latency: LatencyVMEM, Flags: Ordered},
}
