	s_load_b128 s[4:7], s[0:1], null
	s_load_b64 s[0:1], s[0:1], null offset:16
	s_waitcnt lgkmcnt(0)
	v_cmp_gt_u32_e64 s1, s1, v0
	s_and_saveexec_b32 s1, s1
	s_cbranch_execz .LBB0_2
.LBB0_1:
	v_lshlrev_b32_e32 v0, 3, v0
	global_load_b64 v[1:2], v0, s[6:7]
	global_load_b64 v[3:4], v0, s[4:5]
	s_waitcnt vmcnt(0)
	v_fma_f32 v5, -s0, |v1|, v3
	v_fma_f32 v6, -s0, |v2|, v4
	global_store_b64 v0, v[5:6], s[4:5]
.LBB0_2:
	s_endpgm
