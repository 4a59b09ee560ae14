	s_load_b64 s[0:1], s[4:5], null
	s_load_b32 s2, s[4:5], null offset:8
	v_and_b32_e32 v0, 0x3ff, v0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v1, s2
	ds_store_b32 v1, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_gl0_inv
	s_load_b32 s2, s[0:1], null
	v_lshlrev_b32_e32 v0, 2, v0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v1, s2
	global_store_b32 v0, v1, s[0:1]
	s_endpgm
