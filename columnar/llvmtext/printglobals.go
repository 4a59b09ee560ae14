package llvmtext

import "github.com/batchc/batchc/columnar"

func (s *Speller) property(prefix, text string) {
	if text != "" {
		s.put(prefix).quoted(text).put("\n")
	}
}

func (s *Speller) comdat(id columnar.ComdatID) *Speller {
	s.out = columnar.AppendName(append(s.out, '$'), s.m.Strings.Get(s.m.Comdats.Name[id]))
	return s
}

// globalFlags appends, each before a space, those of the flags that a global has.
func (s *Speller) globalFlags(id columnar.GlobalID, flags ...columnar.GlobalFlags) *Speller {
	for _, flag := range flags {
		s.word(s.m.Globals.Flags[id]&flag != 0, globalFlagWord(flag))
	}
	return s
}

// symbol appends the words that every kind of global starts with.
func (s *Speller) symbol(id columnar.GlobalID) {
	g := &s.m.Globals
	linkage, visibility := g.Linkage[id], g.Visibility[id]
	isDeclaredVariable := g.Kind[id] == columnar.GlobalVariable && g.Flags[id]&columnar.GlobalDefined == 0
	s.word(linkage != columnar.External || isDeclaredVariable, columnar.LinkageNames[linkage])
	if !impliesLocal(linkage, visibility) {
		s.globalFlags(id, columnar.GlobalDSOLocal)
	}
	s.word(visibility != columnar.DefaultVisibility, columnar.VisibilityNames[visibility])
	s.globalFlags(id, columnar.GlobalDLLImport, columnar.GlobalDLLExport)
}

// addressSpace appends that of a pointer between two texts, unless it is zero and needs no saying.
func (s *Speller) addressSpace(before string, pointer columnar.TypeID, usual uint64, after string) *Speller {
	if space := s.m.Types.Len[pointer]; space != 0 || usual != 0 {
		s.put(before).put("addrspace(").number(space).put(")").put(after)
	}
	return s
}

// variable appends the line of a variable, an alias or an ifunc.
func (s *Speller) variable(id columnar.GlobalID) {
	g := &s.m.Globals
	s.value(id.Value()).put(" = ").symbol(id)
	if model := g.TLS[id]; model > columnar.GeneralDynamic {
		s.put("thread_local(").put(columnar.TLSModelNames[model]).put(") ")
	}
	s.word(g.TLS[id] == columnar.GeneralDynamic, "thread_local")
	s.globalFlags(id, columnar.GlobalUnnamedAddr, columnar.GlobalLocalUnnamedAddr)
	if g.Kind[id] != columnar.GlobalVariable {
		s.word(true, globalKindWords[g.Kind[id]]).typ(g.ValueType[id]).put(", ")
		if s.b.IsConstKind(g.Init[id], columnar.ConstExpr) {
			s.value(g.Init[id]).put("\n")
		} else {
			s.typed(g.Init[id]).put("\n")
		}
		return
	}
	constant := g.Flags[id]&columnar.GlobalConstant != 0
	s.addressSpace("", g.Type[id], 0, " ").globalFlags(id, columnar.GlobalExternallyInitialized)
	s.word(constant, "constant").word(!constant, "global").typ(g.ValueType[id])
	if g.Init[id] != columnar.NoValue {
		s.put(" ").value(g.Init[id])
	}
	s.placement(id, ", ")
	s.globalAttachments(id, ", ")
	s.group(s.m.FunctionAttrs(id)).put("\n")
}

func (s *Speller) placement(id columnar.GlobalID, separator string) {
	g := &s.m.Globals
	if g.Section[id] != 0 {
		s.put(separator).put("section ").quotedID(g.Section[id])
	}
	if g.Flags[id]&columnar.GlobalLargeCodeModel != 0 {
		s.put(separator).put(`code_model "large"`)
	}
	if comdat := g.Comdat[id]; comdat != columnar.None {
		if s.put(separator).put("comdat"); s.m.Strings.Get(s.m.Comdats.Name[comdat]) != s.m.GlobalName(id) {
			s.put("(").comdat(comdat).put(")")
		}
	}
	if g.Align[id] != 0 {
		s.put(separator).put("align ").number(g.Align[id].Bytes())
	}
}

func (s *Speller) globalAttachments(id columnar.GlobalID, separator string) {
	for _, i := range s.p.attachments[uint32(id)] {
		s.attachment(separator, &s.m.Attachments, i)
	}
}

// resultPrefix appends, each before a space, the convention and the result's attributes.
func (s *Speller) resultPrefix(conv columnar.CallConv, attrs columnar.AttrListID) *Speller {
	if conv != columnar.ConvC {
		s.word(true, conv.String())
	}
	if spelled := s.p.valueSets[s.m.Attributes.OfResult(attrs)]; spelled != "" {
		s.word(true, spelled[len(" "):])
	}
	return s
}

func (s *Speller) paramAttributes(attrs columnar.AttrListID, i int) *Speller {
	return s.put(s.p.valueSets[s.m.Attributes.OfParam(attrs, i)])
}

// headerStart appends a function's header from its linkage to its opening parenthesis.
func (s *Speller) headerStart(id columnar.GlobalID) {
	g := &s.m.Globals
	s.symbol(id)
	s.resultPrefix(g.Conv[id], g.Attrs[id]).typ(s.m.Types.Elem(g.ValueType[id])).put(" ").value(id.Value()).put("(")
}

// headerEnd appends what follows so many parameters.
func (s *Speller) headerEnd(id columnar.GlobalID, params int) {
	g := &s.m.Globals
	if s.m.Types.Flags[g.ValueType[id]]&columnar.TypeVariadic != 0 {
		s.comma(params).put("...")
	}
	s.put(") ").globalFlags(id, columnar.GlobalUnnamedAddr, columnar.GlobalLocalUnnamedAddr)
	s.out = s.out[:len(s.out)-len(" ")]
	s.addressSpace(" ", g.Type[id], s.m.Layout.ProgramSpace, "").group(s.m.FunctionAttrs(id)).placement(id, " ")
	if g.GC[id] != 0 {
		s.put(" gc ").quotedID(g.GC[id])
	}
	for i, v := range [...]columnar.Value{g.Prefix[id], g.Prologue[id], g.Personality[id]} {
		if v != columnar.NoValue {
			s.put([...]string{" prefix ", " prologue ", " personality "}[i]).typed(v)
		}
	}
}

func (s *Speller) declaration(id columnar.GlobalID) {
	params := s.m.Types.Params(s.m.Globals.ValueType[id])
	s.put("declare").globalAttachments(id, " ")
	s.put(" ").headerStart(id)
	for i, param := range params {
		s.comma(i).typ(param).paramAttributes(s.m.Globals.Attrs[id], i)
	}
	s.headerEnd(id, len(params))
	s.put("\n")
}
