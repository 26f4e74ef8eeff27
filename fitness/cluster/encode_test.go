package cluster

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func readerOn(hill *fitness.Hill) form {
	return form{decode: new(toy.Game).Decode, hill: hill, findHill: func(string) (*fitness.Hill, error) { return hill, nil }}
}

// filler gives every field that it reaches a value of its own.
type filler struct {
	*testing.T
	hill  *fitness.Hill
	count int64
}

func (f *filler) fill(v reflect.Value) {
	f.count++
	switch pointer := v.Addr().Interface().(type) {
	case *sim.Warrior:
		*pointer = toy.New(byte(f.count))
		return
	case **fitness.Hill:
		*pointer = f.hill
		return
	case **fitness.Card:
		var matchups []fitness.Matchup
		f.fill(reflect.ValueOf(&matchups).Elem())
		*pointer = f.hill.Card(matchups)
		return
	}
	switch {
	case v.CanInt():
		v.SetInt(f.count)
	case v.CanUint():
		v.SetUint(uint64(f.count))
	case v.CanFloat():
		v.SetFloat(float64(f.count) / 7)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		f.fill(v.Index(0))
		f.fill(v.Index(1))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			f.fill(field)
		}
	default:
		f.Fatalf("the test cannot fill a %v", v.Type())
	}
}

func travels[T any](t *testing.T, describe func(*form, *T)) {
	t.Helper()
	hill := toyHill(2)
	var sent, got T
	(&filler{T: t, hill: hill}).fill(reflect.ValueOf(&sent).Elem())
	reader := readerOn(hill)
	message := pack(func(w *wire) { describe(&form{wire: w}, &sent) })
	if err := unpack(message, func(w *wire) { reader.wire = w; describe(&reader, &got) }); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sent, got, cmp.AllowUnexported(toy.Warrior{}, fitness.Hill{})); diff != "" {
		t.Errorf("a field of %T needs its line in encode.go, and a new protocol number:\n%s", sent, diff)
	}
}

func TestEveryFieldTravels(t *testing.T) {
	travels(t, (*form).heat)
	travels(t, (*form).bout)
	travels(t, (*form).verdict)
	travels(t, (*form).result)
}

func TestAParentAndItsCardTravelOnce(t *testing.T) {
	race := toyRace(t, 10, 1)
	guide := localAnswer(t, new(toy.Game), task{racing: true, heat: fitness.Heat{
		Hill: race.heat.Hill, Entries: []fitness.Entry{{Warrior: toy.New(9), Sample: 4}},
	}}).verdicts[0].Card
	entry := fitness.Entry{Warrior: toy.New(1), Sample: 4, Guide: guide, Parent: toy.New(make([]byte, 500)...)}
	race.heat.Entries = []fitness.Entry{entry, entry}
	if extra := len(packTask(race)) - len(packTask(race.slice(0, 1))); extra > 16 {
		t.Errorf("a second child costs %d bytes", extra)
	}
}

func TestTasksThatCouldPanicOrHangAreRefused(t *testing.T) {
	spoilRace := func(spoil func(*fitness.Heat, *fitness.Entry)) task {
		race := toyRace(t, 4, 30)
		spoil(&race.heat, &race.heat.Entries[0])
		return race
	}
	spoilBout := func(spoil func(*fitness.Bout)) task {
		bouts := toyBouts(2)
		spoil(&bouts.bouts[1])
		return bouts
	}
	for _, c := range []struct {
		want string
		task task
	}{
		{"no warrior", spoilRace(func(_ *fitness.Heat, e *fitness.Entry) { e.Warrior = nil })},
		{"a sample of -1", spoilRace(func(_ *fitness.Heat, e *fitness.Entry) { e.Sample = -1 })},
		{"bars for 0 niches", spoilRace(func(h *fitness.Heat, e *fitness.Entry) { e.ForNiche, h.NicheBars = true, nil })},
		{"a card of 0 matchups", spoilRace(func(_ *fitness.Heat, e *fitness.Entry) { e.Guide = new(fitness.Card) })},
		{"impossible matchup", spoilRace(func(h *fitness.Heat, e *fitness.Entry) {
			e.Guide = h.Hill.Card([]fitness.Matchup{3: {Cut: 1}})
		})},
		{"does not fit", spoilRace(func(h *fitness.Heat, _ *fitness.Entry) { h.Pace.Leads = nil })},
		{"never end", spoilRace(func(h *fitness.Heat, _ *fitness.Entry) { h.Pace.Opening = 0 })},
		{"never end", spoilRace(func(h *fitness.Heat, _ *fitness.Entry) { h.Pace.Shares[1] = 0 })},
		{"never end", spoilRace(func(h *fitness.Heat, _ *fitness.Entry) { h.Pace.Leads[1] = math.NaN() })},
		{"lacks a warrior", spoilBout(func(b *fitness.Bout) { b.B = nil })},
		{"no starts from -1", spoilBout(func(b *fitness.Bout) { b.From = -1 })},
		{"first round", spoilBout(func(b *fitness.Bout) { b.From = 1 })},
	} {
		_, err := unpackTask(packTask(c.task), new(toy.Game), readerOn(c.task.heat.Hill))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
	}
}

func TestAnswersThatNoPoolWouldGiveAreRefused(t *testing.T) {
	game, bouts := new(toy.Game), toyBouts(2)
	race := task{racing: true, heat: fitness.Heat{Hill: toyHill(2), Entries: []fitness.Entry{{Warrior: toy.New(99), Sample: 8}}}}
	for _, c := range []struct {
		want  string
		asked task
		spoil func(*answer)
	}{
		{"0 verdicts", race, func(a *answer) { a.verdicts = nil }},
		{"impossible fate", race, func(a *answer) { a.verdicts[0].Fate = 9 }},
		{"impossible fate, niche", race, func(a *answer) { a.verdicts[0].Niche = fitness.Niches }},
		{"does not go with its fate", race, func(a *answer) { a.verdicts[0].Card = nil }},
		{"does not go with its fate", race, func(a *answer) { a.verdicts[0] = fitness.Verdict{Fate: fitness.Outrun} }},
		{"does not count", race, func(a *answer) { a.verdicts[0].Card.Matchups[1].Wins++ }},
		{"does not count", race, func(a *answer) { a.verdicts[0].Card.Matchups[1].Margin = math.MaxInt64 }},
		{"1 bouts", bouts, func(a *answer) { a.results = a.results[1:] }},
		{"impossible result", bouts, func(a *answer) { a.results[1][5].Outcome = 3 }},
		{"impossible result", bouts, func(a *answer) { a.results[1][5].Margin = -sim.MaxMargin - 1 }},
	} {
		a := localAnswer(t, game, c.asked)
		c.spoil(&a)
		if _, err := unpackAnswer(packAnswer(a), game, c.asked); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
	}
}

func TestAChangedOrShortenedMessageIsRefused(t *testing.T) {
	game, bouts := new(toy.Game), toyBouts(2)
	message := packAnswer(localAnswer(t, game, bouts))
	for i := range message {
		message[i] ^= 2
		_, changed := unpackAnswer(message, game, bouts)
		message[i] ^= 2
		if _, shortened := unpackAnswer(message[:i], game, bouts); changed == nil || shortened == nil {
			t.Fatalf("at byte %d the errors are %v and %v", i, changed, shortened)
		}
	}
}

func TestAHillMustMatchItsDigest(t *testing.T) {
	if _, err := unpackHill(packHill(toyHill(3)), digestOf(toyHill(4)), new(toy.Game).Decode); err == nil {
		t.Error("another hill was accepted")
	}
}

// strictToy refuses the one code that the toy game cannot play.
type strictToy struct{ toy.Game }

func (g *strictToy) Decode(code string) (sim.Warrior, error) {
	if code == "" {
		return nil, errShort
	}
	return g.Game.Decode(code)
}

// FuzzMessages gives each body a true checksum, and plays any task that passes.
func FuzzMessages(f *testing.F) {
	game, race, bouts := new(strictToy), toyRace(f, 4, 3), toyBouts(2)
	race.heat.NicheBars = make([]float64, fitness.Niches)
	for _, message := range [][]byte{
		packTask(race), packTask(bouts), packHill(race.heat.Hill),
		packAnswer(localAnswer(f, game, race)), reportOf(1, localAnswer(f, game, bouts)),
	} {
		f.Add(message[:len(message)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		message := pack(func(w *wire) { w.data = append(w.data, body...) })
		_ = unpack(message, new(report).describe)
		_ = unpack(message, new(ticket).describe)
		_, _ = unpackTranscripts(message)
		new(memory).read(transcript{packed: message})
		_, _ = unpackHill(message, "", game.Decode)
		_, _ = unpackAnswer(message, game, race)
		_, _ = unpackAnswer(message, game, bouts)
		reader := readerOn(race.heat.Hill)
		reader.decode = game.Decode
		if asked, err := unpackTask(message, game, reader); err == nil {
			if _, err := unpackAnswer(packAnswer(localAnswer(t, game, asked)), game, asked); err != nil {
				t.Errorf("a true answer was refused: %v", err)
			}
		}
	})
}
