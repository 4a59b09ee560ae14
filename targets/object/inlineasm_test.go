package object_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func functionWith(instruction string) []byte {
	return []byte(`define void @f(i64 %n, ptr %p) "frame-pointer"="all" {` + "\n" + instruction + "\nret void\n}")
}

func TestInlineAssemblyErrors(t *testing.T) {
	testkit.Tool(t, "as")
	for instruction, want := range map[string]string{
		`call void asm "frob $0", "{di}"(i64 %n)`:                     `in @f: the assembler rejects "frob %rdi"`,
		`call void asm "nop $1", "r"(i64 %n)`:                         `invalid operand "$1"`,
		`call void asm "nop ${0:h}", "{si}"(i64 %n)`:                  `invalid operand "${0:h}"`,
		`call void asm "nop ${", ""()`:                                `invalid operand "${"`,
		`call void asm "", "r,r"(i64 %n)`:                             "do not match its call",
		`call i64 asm "", "r"(i64 %n)`:                                "do not match its call",
		`call void asm "", "*m"(i64 %n)`:                              "do not match its call",
		`call void asm "", "i"(i64 %n)`:                               `do not fit the constraints "i"`,
		`call void asm "", "I"(i64 32)`:                               `do not fit the constraints "I"`,
		`call void asm "", "y"(i64 %n)`:                               `do not fit the constraints "y"`,
		`call void asm "", "0"(i64 %n)`:                               `do not fit the constraints "0"`,
		`call <8 x float> asm "", "=x"()`:                             `do not fit the constraints "=x"`,
		`call void asm "", "{ax},{ax}"(i64 %n, ptr %p)`:               "needs more registers",
		`call void asm "", "Q,Q,Q,Q,Q"(i8 0, i8 1, i8 2, i8 3, i8 4)`: "needs more registers",
		`call void asm "", "{st(1)}"(double 1.0)`:                     "gap in the x87 stack",
		`call void asm sideeffect "", "~{rbp}"()`:                     "takes rbp, which points to the frame",
	} {
		if _, err := compile(functionWith(instruction), batchc.Code{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", instruction, err, want)
		}
	}
}

func TestTextRefusesANameThatWouldBindEarly(t *testing.T) {
	module := []byte(`define weak ptr @"a,b"() { ret ptr @"a,b" }`)
	if _, err := compile(module, batchc.Code{Assembly: true}); err == nil || !strings.Contains(err.Error(), "text cannot hold") {
		t.Errorf("got error %v", err)
	}
}

func TestOnlyRealAssemblyNeedsTheAssembler(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, text := range []string{"", "# $0", "pause", "rep; nop"} {
		if _, err := compile(functionWith(`call void asm sideeffect "`+text+`", "r"(i64 %n)`), batchc.Code{}); err != nil {
			t.Errorf("%q gives %v", text, err)
		}
	}
	for _, module := range [][]byte{functionWith(`call void asm "inc %rax", ""()`), []byte(`module asm "nop"`)} {
		_, err := compile(module, batchc.Code{})
		if err == nil || !strings.Contains(err.Error(), `needs the assembler "as", which is not on PATH`) {
			t.Errorf("%s gives %v", module, err)
		}
	}
}

// randomStatement returns a function whose assembly does all that its constraints
// allow: it destroys its clobbers and early results, then records its inputs,
// then sets its results. The function returns true if all arrived intact.
func randomStatement(random *rand.Rand, name string) string {
	const params, budget = 6, 13
	names := []string{"rax", "rbx", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r15"}
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	var outputs, inputs, clobbers, args []string
	var destroy, record, set, checks string
	expect := func(got, want string) {
		checks += fmt.Sprintf("%%same%d = icmp eq i64 %s, %s\n%%all%d = and i1 %%all%[1]d, %%same%[1]d\n",
			strings.Count(checks, "icmp"), got, want, strings.Count(checks, "icmp")+1)
	}
	outputCount := 2 + random.IntN(random.IntN(8)+1)
	addInput := func(constraint string) {
		param := random.IntN(params)
		arg, value := fmt.Sprintf("%%p%d", param), fmt.Sprint(100+param)
		if random.IntN(5) == 0 {
			arg = value
		}
		record += fmt.Sprintf("movq $%d, seen+%d(%%rip);", outputCount+len(inputs), 8*len(inputs))
		checks += fmt.Sprintf("%%seen%d = load i64, ptr getelementptr (i64, ptr @seen, i64 %[1]d)\n", len(inputs))
		expect(fmt.Sprintf("%%seen%d", len(inputs)), value)
		inputs, args = append(inputs, constraint), append(args, "i64 "+arg)
	}
	for i, register := range names[:outputCount+random.IntN(budget-outputCount+1)] {
		constraint := []string{"r", "r", "{" + register + "}"}[random.IntN(3)]
		switch form := random.IntN(4); {
		case i < outputCount:
			if outputs = append(outputs, []string{"=", "=&"}[form%2]+constraint); form >= 2 {
				addInput(fmt.Sprint(i))
			} else if form == 1 {
				destroy += fmt.Sprintf("movq $$-1, $%d;", i)
			}
			set += fmt.Sprintf("movq $$%d, $%d;", 500+i, i)
			checks += fmt.Sprintf("%%out%d = extractvalue %%%s.results %%results, %[1]d\n", i, name)
			expect(fmt.Sprintf("%%out%d", i), fmt.Sprint(500+i))
		case form == 0:
			clobbers, destroy = append(clobbers, "~{"+register+"}"), destroy+"movq $$-1, %"+register+";"
		default:
			addInput(constraint)
		}
	}
	for i := range random.IntN(params + 1) {
		expect(fmt.Sprintf("%%p%d", i), fmt.Sprint(100+i))
	}
	return fmt.Sprintf(`%%%s.results = type { i64%s }
		define i1 @%[1]s(i64 %%p0, i64 %%p1, i64 %%p2, i64 %%p3, i64 %%p4, i64 %%p5) "frame-pointer"="%[3]s" {
		%%all0 = or i1 true, true
		%%results = call %%%[1]s.results asm sideeffect "%[4]s", "%s,~{memory}"(%s)
		%s ret i1 %%all%d }
		`, name, strings.Repeat(", i64", outputCount-1), []string{"all", "none"}[random.IntN(2)], destroy+record+set,
		strings.Join(slices.Concat(outputs, inputs, clobbers), ","), strings.Join(args, ", "), checks, strings.Count(checks, "icmp"))
}

func TestRandomConstraints(t *testing.T) {
	const count = 1000
	random := rand.New(rand.NewPCG(1, 2))
	module, table := []byte("@seen = internal global [16 x i64] zeroinitializer\n"), ""
	for i := range count {
		module, table = append(module, randomStatement(random, fmt.Sprint("f", i))...), table+fmt.Sprintf("ptr @f%d, ", i)
	}
	module = fmt.Appendf(module, "@table = global [%d x ptr] [%s ptr null]", count+1, table)
	object := objectOf(t, module, batchc.Code{}, nil)
	link(t, linkers[0], object+".run", "-O2", object, testkit.Write(t, object+".c", `
		#include <stdio.h>
		extern char (*table[])(long, long, long, long, long, long);
		int main(void) {
			int i = 0;
			for (; table[i]; i++) if (!(table[i](100, 101, 102, 103, 104, 105) & 1)) printf("f%d fails\n", i);
			printf("%d", i);
		}`))
	if got := string(testkit.Run(t, nil, object+".run")); got != fmt.Sprint(count) {
		t.Errorf("the program prints %.200s", got)
	}
}
