	s_load_b64 s[0:1], s[4:5], null
	v_and_b32_e32 v0, 0x3ff, v0
	v_readfirstlane_b32 s2, v0
	s_cmp_eq_u32 s2, 0
	s_cbranch_scc0 .LBB0_2
.LBB0_1:
	v_mov_b32_e32 v0, 7
	v_mov_b32_e32 v1, 0
	s_waitcnt lgkmcnt(0)
	global_store_b32 v1, v0, s[0:1]
	s_waitcnt_vscnt null, 0x0
	s_barrier
	s_endpgm
.LBB0_2:
	s_barrier
	s_waitcnt lgkmcnt(0)
	buffer_gl0_inv
	v_mov_b32_e32 v1, 0
	global_load_b32 v1, v1, s[0:1]
	v_lshlrev_b32_e32 v0, 2, v0
	s_waitcnt vmcnt(0)
	global_store_b32 v0, v1, s[0:1]
	s_endpgm
