package expr

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

func evaluate(t *testing.T, text string) Value {
	t.Helper()
	result, fault := Evaluate(lex.Read(sim.Source{Text: text}, lex.Current).Lines[0].Tokens, lex.Place{}, new(Registers), lex.Current)
	if fault != nil {
		t.Fatalf("%s: %s", text, fault.Message)
	}
	return result.Value
}

func TestBothValues(t *testing.T) {
	for text, want := range map[string]Value{
		"10-2*3-1":              {3, 5},
		"10-(2*3)-1":            {3, 3},
		"-(10-2*3+1)":           {-5, -3},
		"1<2+3*4<5":             {0, 0},
		"1||0&&0":               {1, 1},
		"3 < = 3":               {1, 1},
		"!5+!0":                 {1, 1},
		"-7/2":                  {-3, -3},
		"(a=2+3)*A":             {25, 25},
		"a==0":                  {1, 1},
		"9223372036854775807+2": {-9223372036854775807, -9223372036854775807},
	} {
		if got := evaluate(t, text); got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestCurrentArithmeticIsGos(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := "50"
		for range random.IntN(8) {
			text += fmt.Sprintf("%c%d", "+-*/%"[random.IntN(5)], 1+random.IntN(9))
		}
		want, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
		if got := evaluate(t, text).Used; err != nil || fmt.Sprint(got) != want.Value.String() {
			t.Errorf("%s is %d, want %v (%v)", text, got, want.Value, err)
		}
	}
}
