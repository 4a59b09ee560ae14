	s_waitcnt 0x0
	s_mov_b32 s0, exec_lo
.LBB0_1:
	v_bfi_b32 v3, v0, v1, v2
	v_add3_u32 v3, v3, v0, 0x5a827999
	v_alignbit_b32 v3, v3, v3, 27
	v_and_b32_e32 v0, 1, v3
	v_cmp_ne_u32_e64 s1, 0, v0
	s_and_saveexec_b32 s1, s1
.LBB0_2:
	v_bfe_u32 v3, v3, 8, 8
	v_mad_u32_u24 v0, v3, 0x3e8, v1
	v_lshl_or_b32 v3, v0, 3, v3
.LBB0_3:
	s_or_saveexec_b32 null, s1
	v_cmp_lt_i32_e64 s1, 0, v3
	s_and_saveexec_b32 null, s1
	v_mov_b32_e32 v0, v3
	s_cbranch_execnz .LBB0_1
.LBB0_4:
	s_or_saveexec_b32 null, s0
	v_mov_b32_e32 v0, v3
	s_waitcnt lgkmcnt(0)
	s_setpc_b64 s[30:31]
