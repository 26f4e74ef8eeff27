package parts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// readParts makes a codec that offers all its parts, even those that fit no design.
func readParts(t *testing.T, hill string, sources ...sim.Source) *codec {
	t.Helper()
	game, err := redcode.New(redcode.Presets()[hill])
	if err != nil {
		t.Fatal(err)
	}
	c := newCodec(game, genome.Examples{})
	if err := c.read(t.Context(), Library{Sources: sources}); err != nil {
		t.Fatal(err)
	}
	c.offer(c.parts)
	return c
}

// compareWithSource checks what the assembler makes of a built tree, and says which ways gave a program.
func compareWithSource(t *testing.T, c *codec, tree *node) (direct, written bool) {
	t.Helper()
	tuned, plain := c.build(nil, tree), c.build(nil, tree)
	got := tuned.assemble()
	want, err := plain.assembleSource()
	if got == nil {
		return false, err == nil
	}
	if err != nil || got.Code() != want.Code() || got.Header() != want.Header() {
		t.Fatalf("%s\ngave %v, and its source %v, %v", c.build(nil, tree).write(true).out, got, want, err)
	}
	for i, in := range plain.instances {
		for j, u := range in.uses {
			if constant := in.part.constants[j]; constant.isGene() && tuned.instances[i].uses[j].read != (u.read || u.spelt) {
				t.Fatalf("%s: the two differ on whether %s is used", in.part.name, constant.name)
			}
		}
	}
	return true, true
}

func TestAssemblerAgreesWithTheSourceOnEditedDesigns(t *testing.T) {
	t.Parallel()
	changes := []change{editing(editOpcode), editing(editMode), editing(editNumber), addLine, dropLine, moveBlock}
	for _, hill := range []string{"nano", "tiny", "94nop", "94", "88"} {
		game, err := redcode.New(redcode.Presets()[hill])
		if err != nil {
			t.Fatal(err)
		}
		designer, err := New(game, Builtin(), genome.Examples{})
		if err != nil {
			t.Fatal(err)
		}
		c, r := designer.(*codec), rand.New(rand.NewPCG(1, 2))
		var directly, legal int
		for range 40 {
			parent := c.randomDesign(r, 200)
			for range 8 {
				tree := parent.tree.clone()
				if !draw.OneOf(r, changes...)(r, tree.all(), parent, nil) || c.build(r, tree).fault != nil {
					continue
				}
				direct, written := compareWithSource(t, c, tree)
				directly, legal = directly+truth(direct), legal+truth(written)
				if child, err := c.finish(nil, tree); err == nil {
					parent = child
				}
			}
		}
		if directly <= legal/3 {
			t.Errorf("%s: only %d of %d designs needed no source", hill, directly, legal)
		}
	}
}

func drawExpression(r *rand.Rand, depth int, names ...string) string {
	var out strings.Builder
	for link := range draw.OneOf(r, 1, 1, 2, 2, 3, 4, 6) {
		if link > 0 {
			out.WriteString(draw.OneOf(r, strings.Fields("+ + + + - - - - * * * * / % < >= == != && ||")...))
		}
		out.WriteString(draw.OneOf(r, "", "", "", "", "-", " - ", "+", "!"))
		if depth > 0 && r.IntN(4) == 0 {
			out.WriteString("(" + drawExpression(r, depth-1, names...) + ")")
		} else {
			out.WriteString(draw.OneOf(r, append(names, "3", "7", "010", "CORESIZE")...))
		}
	}
	return out.String()
}

func TestAssemblerAgreesWithTheSourceOnAnyExpression(t *testing.T) {
	t.Parallel()
	const part = ";role engine\ngene equ 1 ; -9..9\nsum equ %s\ntop mov 1, 2\ni for 2\nadd #%s, i\nrof\nlast jmp top\nend last\n"
	r := rand.New(rand.NewPCG(1, 3))
	outcomes := map[[2]bool]int{}
	for range 700 {
		sum := drawExpression(r, 0, "gene", "top", "last", "LENGTH")
		operand := drawExpression(r, 1, "gene", "sum", "i", "top", "last", "FIRST", "START", "NEXT")
		c := readParts(t, "tiny", sim.Source{Text: fmt.Sprintf(part, sum, operand)})
		if tree := newNode(c.root); c.build(r, tree).fault == nil {
			direct, written := compareWithSource(t, c, tree)
			outcomes[[2]bool{direct, written}]++
		}
	}
	if len(outcomes) < 3 || outcomes[[2]bool{true, true}] < 200 {
		t.Errorf("the expressions are not varied enough: %v", outcomes)
	}
}

func TestAssemblerGivesUpOnWhatTheSourceRefuses(t *testing.T) {
	t.Parallel()
	for name, body := range map[string]string{
		"a label twice":            "for 2\nagain mov 0, 1\nrof",
		"a label that is left out": "jmp never\nfor 0\nnever dat 0\nrof",
		"an unknown name":          "jmp nowhere",
		"an unknown modifier":      "mov.q 0, 1",
		"a function":               "mov 0, inverse(3)",
		"a constant in itself":     "loop equ loop+1\njmp loop",
		"a start that is itself":   "mov 0, 1\nend engine_START",
		"deep parentheses":         "jmp " + strings.Repeat("(", 300) + "1" + strings.Repeat(")", 300),
		"P-space":                  "ldp 0, 1",
		"no instructions":          "for 0\ndat 0\nrof",
	} {
		c := readParts(t, "94nop", sim.Source{Text: ";role engine\n" + body + "\n"})
		tree := newNode(c.root)
		if fault := c.build(rand.New(rand.NewPCG(1, 4)), tree).fault; fault != nil {
			t.Fatalf("%s: %v", name, fault)
		}
		if _, written := compareWithSource(t, c, tree); written {
			t.Errorf("%s is not refused", name)
		}
	}
}
