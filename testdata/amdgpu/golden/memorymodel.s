	s_waitcnt 0x0
	global_store_b32 v[0:1], v5, off
	s_waitcnt_vscnt null, 0x0
	buffer_gl0_inv
	global_load_b32 v6, v[0:1], off glc
	flat_load_b32 v3, v[3:4] glc
	s_waitcnt vmcnt(0) lgkmcnt(0)
	buffer_gl1_inv
	buffer_gl0_inv
	global_store_b32 v[0:1], v6, off
	s_waitcnt_vscnt null, 0x0
	ds_add_rtn_u32 v2, v2, v3
	s_waitcnt lgkmcnt(0)
	buffer_gl0_inv
	global_atomic_or_b32 v[0:1], v2, off
	s_waitcnt_vscnt null, 0x0
	buffer_gl1_inv
	buffer_gl0_inv
	global_load_b32 v2, v[0:1], off glc dlc
	s_waitcnt vmcnt(0)
	global_store_b32 v[0:1], v5, off dlc
	s_waitcnt_vscnt null, 0x0
	v_mov_b32_e32 v0, v2
	s_setpc_b64 s[30:31]
