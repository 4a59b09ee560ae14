s_waitcnt vmcnt(1)
s_waitcnt lgkmcnt(0)
s_waitcnt vmcnt(0) lgkmcnt(62)
s_waitcnt 0x0
s_waitcnt_vscnt null, 0x0
s_waitcnt_depctr 0xf9f
s_branch -2
s_movk_i32 s1, 0xfffe
s_cmpk_gt_u32 s1, 0xfffe
s_mov_b32 s0, lit(0x0)
s_mov_b32 m0, exec_lo
s_mov_b32 vcc_hi, src_scc
s_mov_b32 s0, 1.0
s_mov_b64 s[0:1], src_shared_base
s_mov_b64 exec, src_private_base
s_load_b32 s1, s[2:3], null offset:-4
v_add_co_u32 v0, null, v1, v2
v_mov_b32_e32 v0, 0.5
v_add_f64 v[0:1], 0x40080000, v[2:3]
v_add_nc_u16 v1.h, s1, v2.l op_sel:[1,0,1]
v_permlanex16_b32 v1, v2, s3, s4 op_sel:[1,0]
v_dot4_i32_iu8 v0, v1, v2, v3 neg_lo:[1,1,0]
v_mov_b32_dpp v1, v2 row_shr:1 row_mask:0xa bank_mask:0x5 bound_ctrl:1 fi:1
v_mov_b32_dpp v1, v2 row_shl:15 row_mask:0xf bank_mask:0xf
v_mov_b32_dpp v1, v2 row_ror:3 row_mask:0xf bank_mask:0xf
v_mov_b32_dpp v1, v2 row_share:3 row_mask:0xf bank_mask:0xf
v_mov_b32_dpp v1, v2 row_mirror row_mask:0xf bank_mask:0xf
v_mov_b32_dpp v1, v2 row_half_mirror row_mask:0xf bank_mask:0xf
v_add_f32_dpp v1, -v2, |v3| quad_perm:[3,1,2,0] row_mask:0xf bank_mask:0xf
v_add_f32_e64_dpp v1, -v2, |v3| row_xmask:1 row_mask:0xf bank_mask:0xf
v_add_f16_dpp v1.h, v2.h, v3.l row_xmask:1 row_mask:0xf bank_mask:0xf
v_mov_b32_dpp v1, v2 dpp8:[7,1,2,3,4,5,6,0]
v_fma_f32_e64_dpp v1, v2, v3, v4 dpp8:[7,1,2,3,4,5,6,0] fi:1
