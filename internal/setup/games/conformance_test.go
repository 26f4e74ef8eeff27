package games_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// A subject is a preset, its built-in hill, and some warriors bred under it.
type subject struct {
	sim.Game
	codec      genome.Codec
	sources    []sim.Source
	hill, bred []sim.Warrior
}

// TestConformance holds every registered game to what package sim promises.
func TestConformance(t *testing.T) {
	for _, name := range games.Names() {
		if slices.Contains([]string{"94b", "94x", "94t", "icws", "tinylp", "94m", "94xm"}, name) {
			continue // it has no hill of its own, and other presets have its game
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSubject(t, name)
			t.Run("source and code", s.testRoundTrips)
			t.Run("hostile header", s.testHeader)
			t.Run("files as saved", s.testSavedFiles)
			t.Run("tuned and plain", s.testArenaAgainstReplay)
			t.Run("cancelling", s.testCancelling)
			t.Run("breeding", s.testBreeding)
		})
	}
}

func newSubject(t *testing.T, name string) subject {
	config, err := configs.Default(name)
	if err != nil {
		t.Fatal(err)
	}
	preset, _ := games.Find(name)
	var s subject
	if s.Game, err = (games.Spec{Rules: name}).Open(); err != nil {
		t.Fatal(err)
	}
	if s.sources, err = config.BuiltinHill(); err != nil || len(s.sources) < 8 {
		t.Fatalf("a built-in hill of %d: %v", len(s.sources), err)
	}
	for _, source := range s.sources {
		s.hill = append(s.hill, testkit.Assemble(t, s, source))
	}
	s.codec = preset.Codec(s.Game, genome.Examples{Priors: s.hill, Fragments: s.hill})
	s.bred = s.breed()
	return s
}

// breed applies every operator to a warrior of the hill and to a random one.
func (s subject) breed() (bred []sim.Warrior) {
	r := rand.New(rand.NewPCG(1, 2))
	for i, operator := range s.codec.Operators() {
		for _, parent := range []sim.Warrior{s.hill[i%len(s.hill)], s.codec.Random(r)} {
			var mate sim.Warrior
			if operator.Crosses {
				mate = s.codec.Random(r)
			}
			if child := operator.Apply(r, parent, mate); child != nil {
				bred = append(bred, child)
			}
		}
	}
	return bred
}

func (s subject) testRoundTrips(t *testing.T) {
	for _, warrior := range slices.Concat(s.hill, s.bred) {
		printed := s.Print(warrior, sim.Header{})
		if testkit.Assemble(t, s, sim.Source{Name: "printed", Text: printed}).Code() != warrior.Code() {
			t.Fatalf("this does not assemble to what printed it:\n%s", printed)
		}
		decoded, err := s.Decode(warrior.Code())
		if err != nil || s.Print(decoded, sim.Header{}) != printed {
			t.Fatalf("this does not decode to itself (%v):\n%s", err, printed)
		}
	}
	for _, warrior := range s.hill {
		opcodes, printed := s.Opcodes(warrior), strings.ToLower(s.Print(warrior, sim.Header{}))
		if len(opcodes) == 0 || slices.ContainsFunc(opcodes, func(name string) bool { return !strings.Contains(printed, name) }) {
			t.Errorf("the opcodes %q are not those of:\n%s", opcodes, printed)
		}
	}
}

func (s subject) testHeader(t *testing.T) {
	hostile := "x\"\n\rdat 0 0\nlive %1\n\x1b[2J;assert 0 \\"
	printed := s.Print(s.hill[0], sim.Header{Name: hostile, Author: hostile, Comment: hostile})
	if testkit.Assemble(t, s, sim.Source{Name: "printed", Text: printed}).Code() != s.hill[0].Code() || strings.Contains(printed, "\x1b") {
		t.Errorf("the header got out:\n%s", printed)
	}
}

func (s subject) testSavedFiles(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	replacing := func(old, with string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, old, with) }
	}
	path := filepath.Join(t.TempDir(), "mon guerrier é.TXT")
	for name, save := range map[string]func(string) string{
		"CRLF": replacing("\n", "\r\n"), "CR": replacing("\n", "\r"),
		"trailing spaces": replacing("\n", " \t\n"), "blank lines": replacing("\n", "\n\n"), "tabs": replacing("  ", "\t"),
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"byte-order mark":  func(text string) string { return "\ufeff" + text },
		"no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
	} {
		for i, source := range s.sources {
			if err := os.WriteFile(path, []byte(save(source.Text)), 0o666); err != nil {
				t.Fatal(err)
			}
			if warrior, _, err := s.Assemble(testkit.Source(t, path), sim.Use{}); err != nil || warrior.Code() != s.hill[i].Code() {
				t.Errorf("%s saved with %s is another warrior: %v", source.Name, name, err)
			}
		}
	}
}

func (s subject) testArenaAgainstReplay(t *testing.T) {
	arena := s.NewArena()
	for i := 0; i < len(s.bred); i += len(s.bred) / 4 {
		a, b := s.bred[i], s.hill[i%len(s.hill)]
		starts := s.Series(a, b)
		if starts == nil {
			starts = sim.Spread(s.Starts(a, b))
		}
		if len(starts) != s.Starts(a, b) || len(starts) == 0 {
			t.Fatalf("%d starts in an order of %d", s.Starts(a, b), len(starts))
		}
		results := make([]sim.Result, 2)
		if err := arena.Play(t.Context(), a, b, starts[:2], results); err != nil {
			t.Fatal(err)
		}
		replay := s.Replay(a, b, starts[1])
		if plain := sim.Finish(replay); plain != results[1] {
			t.Errorf("%s: the arena gives %+v, the replay %+v", s.DescribeStart(a, b, starts[1]), results[1], plain)
		}
		if frame := replay.Frame(); len(frame.Sides) != 2 || len(frame.Owners) == 0 || replay.Inspect(len(frame.Owners)-1) == "" {
			t.Errorf("the last frame has %d sides and %d cells", len(frame.Sides), len(frame.Owners))
		}
		profile := arena.Profile(a)
		if profile != s.NewArena().Profile(a) || slices.Min(profile.Behaviour[:]) < 0 || slices.Max(profile.Behaviour[:]) > 1 {
			t.Errorf("the profile %+v is out of range, or depends on earlier battles", profile)
		}
	}
}

func (s subject) testCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	starts := sim.Spread(s.Starts(s.hill[0], s.hill[1]))
	if err := s.NewArena().Play(ctx, s.hill[0], s.hill[1], starts, make([]sim.Result, len(starts))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func (s subject) testBreeding(t *testing.T) {
	if !slices.EqualFunc(s.bred, s.breed(), func(a, b sim.Warrior) bool { return a.Code() == b.Code() }) {
		t.Error("one stream gave two broods")
	}
	for _, warrior := range s.bred {
		if far := s.codec.Distance(warrior, s.hill[0]); s.codec.Distance(warrior, warrior) != 0 || far < 0 || far > 1 {
			t.Fatalf("a distance of %v", far)
		}
	}
}

func TestAWarriorOfAnotherGameIsCalledThat(t *testing.T) {
	for rules, game := range map[string]string{"koth": "koth", "nano": "Redcode", "94nop": "Redcode", "vm42": "vm42", "robots": "robots"} {
		config, _ := configs.Default(rules)
		sources, _ := config.BuiltinHill()
		for _, name := range []string{"koth", "94", "vm42", "robots"} {
			preset, _ := games.Find(name)
			var fault sim.Error
			preset.Advise(sources[0], sim.Use{}, &fault)
			if hint := fault.Fix; preset.Game != game && !strings.Contains(hint, "for "+game+",") {
				t.Errorf("a warrior of %s under %s: got %q", rules, name, hint)
			}
		}
	}
}
