	s_load_b64 s[0:1], s[4:5], null
	s_load_b32 s2, s[4:5], null offset:8
	s_getreg_b32 s3, 0x981d
	s_getreg_b32 s4, 0xf817
	v_mov_b32_e32 v0, s3
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v2, v0
	v_mov_b32_e32 v3, 0
	s_waitcnt lgkmcnt(0)
	global_store_b64 v1, v[2:3], s[0:1] dlc
	s_waitcnt_vscnt null, 0x0
	v_mov_b32_e32 v0, s4
	global_store_b32 v1, v0, s[0:1] dlc
	s_waitcnt_vscnt null, 0x0
	s_sendmsg_rtn_b64 s[4:5], 0x83
	s_sendmsg_rtn_b32 s3, 0x80
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v2, s4
	v_mov_b32_e32 v3, s5
	global_store_b64 v1, v[2:3], s[0:1] dlc
	s_waitcnt_vscnt null, 0x0
	v_mov_b32_e32 v0, s3
	global_store_b32 v1, v0, s[0:1] dlc
	s_waitcnt_vscnt null, 0x0
	s_mov_b32 m0, s2
	s_sendmsg 0x1
	s_endpgm
