package llvmtext

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// atNumber reports whether the current token is an integer or floating-point literal.
func (p *parser) atNumber() bool {
	return p.tok.kind == tokSmallInt || p.tok.kind == tokNumber ||
		p.tok.kind == tokWord && strings.HasPrefix(p.tok.text[1:], "0x")
}

// readNumber reads a literal of an integer or floating-point type.
func (p *parser) readNumber(t columnar.TypeID) columnar.Value {
	types := &p.m.Types
	kind := types.Kind[t]
	switch {
	case kind != columnar.TypeInt && kind != columnar.TypeFloat:
		p.expected("a value of type " + p.m.TypeString(t))
	case types.Len[t] > 64:
		return p.readWideNumber(t)
	case kind == columnar.TypeFloat:
		return p.scalar(columnar.ConstFloat, t, p.readNumberBits(t))
	}
	return p.scalar(columnar.ConstInt, t, uint64(columnar.SignExtend(p.readNumberBits(t), types.Len[t])))
}

// readNumberBits reads a literal of at most 64 bits. As in LLVM, an integer that is too large wraps.
func (p *parser) readNumberBits(t columnar.TypeID) (encoding uint64) {
	switch {
	case p.m.Types.Kind[t] == columnar.TypeFloat:
		encoding = p.floatEncoding(t)
	case p.tok.kind == tokSmallInt:
		encoding = p.tok.number
	default:
		encoding = p.bigInteger(64).Uint64()
	}
	p.next()
	return encoding
}

func (p *parser) readWideNumber(t columnar.TypeID) columnar.Value {
	width := p.m.Types.Len[t]
	p.spend(int(width / 8))
	data := make([]byte, (width+7)/8)
	if p.m.Types.Kind[t] == columnar.TypeInt {
		slices.Reverse(p.bigInteger(width).FillBytes(data))
	} else {
		p.wideFloatEncoding(t, data)
	}
	p.next()
	return p.addData(t, data)
}

// bigInteger returns the low bits of the current literal as an unsigned number.
func (p *parser) bigInteger(width uint64) *big.Int {
	text, base := p.tok.text, 10
	if !p.atNumber() {
		p.expected("an integer")
	}
	// A digit holds over three bits. Refusing longer literals bounds the time that conversion takes.
	if uint64(len(text)) > width/3+64 {
		p.fail("this integer is far too large for its type")
	}
	prefix := text[0]
	switch prefix {
	case 'u', 's':
		text, base = text[len("u0x"):], 16
	case '-', '+':
		text = text[1:]
	}
	if text == "" || strings.ContainsFunc(text, func(c rune) bool { return int(hexValue(byte(c))) >= base }) {
		p.expected("an integer")
	}
	n, one := parseDigits(text, base), big.NewInt(1)
	if prefix == '-' {
		n.Neg(n)
	} else if prefix == 's' && n.Sign() > 0 { // its highest set bit is its sign
		n.Sub(n, new(big.Int).Lsh(one, uint(n.BitLen())))
	}
	mask := new(big.Int).Lsh(one, uint(width))
	return n.And(n, mask.Sub(mask, one))
}

// parseDigits halves a long number, on which SetString would take quadratic time.
func parseDigits(digits string, base int) *big.Int {
	const short = 2000
	if len(digits) <= short {
		n, _ := new(big.Int).SetString(digits, base)
		return n
	}
	half := len(digits) / 2
	n := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(len(digits)-half)), nil)
	n.Mul(n, parseDigits(digits[:half], base))
	return n.Add(n, parseDigits(digits[half:], base))
}

func (p *parser) floatEncoding(t columnar.TypeID) uint64 {
	format := floatFormats[t]
	digits, isHex := strings.CutPrefix(p.tok.text, "0x")
	var encoding uint64
	var err error
	switch {
	case p.tok.kind != tokNumber || !isHex && !strings.Contains(digits, "."):
		p.expected("a floating-point number such as 1.0")
	case isHex && digits != "" && digits[0] == format.letter:
		if encoding, err = strconv.ParseUint(digits[1:], 16, 16); err == nil {
			return encoding
		}
	case isHex:
		encoding, err = strconv.ParseUint(digits, 16, 64)
	default:
		var value float64
		if value, err = strconv.ParseFloat(digits, 64); math.IsInf(value, 0) {
			err = nil
		}
		encoding = math.Float64bits(value)
	}
	if err != nil {
		p.expected("a number of type " + p.m.TypeString(t))
	}
	encoding, exact := format.narrow(encoding)
	if !exact {
		p.fail("%s cannot hold this number exactly", p.m.TypeString(t))
	}
	return encoding
}

func (p *parser) wideFloatEncoding(t columnar.TypeID, data []byte) {
	prefix := "0x" + string(floatFormats[t].letter)
	digits, valid := strings.CutPrefix(p.tok.text, prefix)
	valid = valid && len(digits) == 2*len(data)
	for i := 0; valid && i < len(data); i++ {
		high, low := hexValue(digits[2*i]), hexValue(digits[2*i+1])
		data[wideFloatByte(t, i)], valid = high<<4|low, high|low < 16
	}
	if !valid {
		p.expected(prefix + " and " + strconv.Itoa(2*len(data)) + " hexadecimal digits")
	}
}
