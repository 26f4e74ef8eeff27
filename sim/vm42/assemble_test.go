package vm42

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func TestChampionsAssembleByteForByte(t *testing.T) {
	game := newGame(t, "vm42")
	for _, path := range append(sharedFiles(t, "champions/*.s"), sharedFiles(t, "edge/*.s")...) {
		want, clean := readFile(t, strings.TrimSuffix(path, ".s")+".cor"), testkit.Source(t, path).Text
		for form, text := range map[string]string{
			"as it is":         clean,
			"with CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
			"with CR and mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r"),
			"with no last end": strings.TrimRight(clean, "\n"),
		} {
			warrior := testkit.Assemble(t, game, sim.Source{Name: path, Text: text})
			if string(game.Link(warrior, warrior.Header())) != want {
				t.Errorf("%s, %s, gives other bytes", path, form)
			}
		}
	}
}

func TestAssemblerAgreesWithTheSchoolOnEdgeCases(t *testing.T) {
	game := newGame(t, "vm42")
	asEditorsSave := []string{"no_final_newline", "inline_comment_no_newline", "final_label_no_newline", "crlf"}
	for line := range strings.Lines(readFile(t, shared(t, "edge/asm_cases.jsonl"))) {
		var test struct {
			Case, Source string
			OK           bool
			Code         string `json:"code_hex"`
		}
		if err := json.Unmarshal([]byte(line), &test); err != nil {
			t.Fatal(err)
		}
		refused := !test.OK
		if slices.Contains(asEditorsSave, test.Case) {
			test.OK, test.Code = true, "0100000001"
		}
		warrior, warnings, err := game.Assemble(sim.Source{Name: "a.s", Text: test.Source}, sim.Use{Alone: true})
		if warned := strings.Contains(fmt.Sprint(warnings), "the school's assembler refuses"); err == nil && warned != refused {
			t.Errorf("%s: the warnings are %v", test.Case, warnings)
		}
		if (err == nil) != test.OK {
			t.Errorf("%s: error %v", test.Case, err)
		} else if test.OK && hex.EncodeToString([]byte(warrior.Code())) != test.Code {
			t.Errorf("%s: got %x, want %s", test.Case, warrior.Code(), test.Code)
		}
	}
}

func TestBadFilesGetClearErrors(t *testing.T) {
	game := newGame(t, "vm42")
	wants := map[string]string{
		"Backward.s":             ":3:1: .extend is not a directive",
		"mat.s":                  "numbers are written in decimal",
		"leeloo.s":               "there is no arithmetic",
		"Survivor.s":             ":7:1: expected a label or an instruction, but found '<'",
		"lde.s":                  ":2:2: expected .comment",
		"name_too_big.s":         "over the limit of 128",
		"one_outstanding_refs.s": ":6:11: the label dead is not defined",
		"unknown_instr.s":        ":5:3: what is not an instruction",
		"insufficient_args.s":    ":4:21: expected an argument",
		"incorrect_args3.s":      "argument 2 of st must be a register or an indirect, not a direct",
		"42.cor":                 "993 bytes, over the limit of 682",
		"invalid_exec_magic.cor": "magic number",
		"invalid_code_size.cor":  "the header gives a code size",
		"no_comment.cor":         "too few for a champion's header",
	}
	for _, row := range sharedTable(t, "bad/reasons.tsv") {
		_, _, err := game.Assemble(testkit.Source(t, shared(t, "bad", row["file"])), sim.Use{Alone: true})
		if want, listed := wants[row["file"]]; err == nil || !listed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", row["file"], err, want)
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	game := newGame(t, "vm42")
	for source, want := range map[string]string{
		"":                       "a.s:2:1: expected .comment or .name, but found the end of the file",
		"MOV 0, 1":               "a champion of the 42 machine begins with",
		".name \"a":              "1:7: this string has no closing quotation mark",
		"\x00\x01":               "neither source nor a .cor file",
		header:                   "there is no code",
		header + "LIVE %1":       "lower case",
		header + "liev %1":       "did you mean live?",
		header + "live %0x10":    "decimal",
		header + "live %+1":      "no space or + sign",
		header + "l: ld :l-1,r1": "no arithmetic",
		header + "ld %1":         "3:6: ld takes two arguments",
		header + "ld %1 r1":      "3:7: expected a comma, but found 'r1'",
		header + "top:zjmp %:to": "did you mean top?",
		header + "live\u00a0%1":  `found '\u00a0'`,
		header + strings.Repeat("l:\n", sim.MaxLines): "over the limit of 100,000 lines",
		header + ".byte 256":                          "from 0 to 255",
		header + strings.Repeat("live %1\n", 137):     "685 bytes, over the limit of 682",
	} {
		_, _, err := game.Assemble(sim.Source{Name: "a.s", Text: source}, sim.Use{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %q", source, err, want)
		}
	}
}

func TestOnlyACloseWordIsSuggested(t *testing.T) {
	_, _, err := newGame(t, "vm42").Assemble(sim.Source{Text: header + "top: what r1\nzjmp %:dead\n"}, sim.Use{})
	if err == nil || strings.Contains(err.Error(), "did you mean") {
		t.Errorf("got %v", err)
	}
}

func TestAllOfAFilesErrorsAreReported(t *testing.T) {
	for source, want := range map[string]string{
		header + "zjmp %:nowhere\nliev %1\nlive %1\nld %:top\ntop: zjmp %:nowhere\nst r1,%2": "3 4 6 8",
		header + "a: b: live %1\nzjmp %:b\nLIVE":                                             "3 5",
		".name oops\n.comment \"\" x\nliev %1":                                               "1 2 3",
		".name \"\"\nlive %1\nliev %1":                                                       "2 3",
		".name \"\"\n.coment \"\"\nlive %1":                                                  "2",
		"MOV 0, 1\nDAT 0, 0":                                                                 "1",
	} {
		_, _, err := newGame(t, "vm42").Assemble(sim.Source{Name: "a.s", Text: source}, sim.Use{})
		var lines []string
		for _, match := range regexp.MustCompile(`(?m)^a\.s:(\d+):`).FindAllStringSubmatch(fmt.Sprint(err), -1) {
			lines = append(lines, match[1])
		}
		if first, ok := errors.AsType[*sim.Error](err); !ok || strings.Join(lines, " ") != want || itoa(first.Line) != lines[0] {
			t.Errorf("%q: want errors in lines %s, and got\n%v", source, want, err)
		}
	}
	_, _, err := newGame(t, "vm42").Assemble(sim.Source{Name: "a.s", Text: header + strings.Repeat("x\n", 90_000)}, sim.Use{})
	if message := fmt.Sprint(err); strings.Count(message, "a.s:") != 21 || !strings.HasSuffix(message, "more errors than these 20") {
		t.Errorf("got %.3000s", message)
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"aff r17":                        "only r1 to r16",
		"l:\nl:":                         "the first one counts",
		".byte 1\n.byte 2":               "does not take .byte",
		strings.Repeat("live %1\n", 137): "no machine will load it",
	} {
		_, warnings, err := newGame(t, "vm42").Assemble(sim.Source{Text: header + source + "\n"}, sim.Use{Alone: true})
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Error(), want) {
			t.Errorf("%.20q: got %v and %v, want a warning of %q", source, warnings, err, want)
		}
	}
}

func FuzzAssemble(f *testing.F) {
	game := newGame(f, "vm42")
	f.Add(header + "l: sti r1,%:l,%1 # c\n.byte 7\nld -3, r2\nzjmp %:e\ne:")
	f.Add(string(game.Link(champion(f, game, survivor), sim.Header{Name: "n"})))
	f.Fuzz(func(t *testing.T, text string) {
		warrior, _, err := game.Assemble(sim.Source{Name: "a.s", Text: text}, sim.Use{})
		if err == nil {
			reassemble(t, game, warrior, warrior.Header())
		} else if _, ok := errors.AsType[*sim.Error](err); !ok {
			t.Errorf("%v is no sim.Error", err)
		}
	})
}
