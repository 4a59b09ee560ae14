	s_load_b64 s[0:1], s[4:5], null
	v_and_b32_e32 v0, 0x3ff, v0
	v_lshlrev_b32_e32 v1, 2, v0
	s_waitcnt lgkmcnt(0)
	global_store_b32 v1, v0, s[0:1]
	v_mov_b32_e32 v0, 0
	global_load_b32 v0, v0, s[0:1]
	s_waitcnt vmcnt(0)
	global_store_b32 v1, v0, s[0:1] offset:128
	s_endpgm
