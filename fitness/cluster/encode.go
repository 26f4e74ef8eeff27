package cluster

import (
	"errors"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A form describes the types of package fitness on a wire. A new field of one
// takes a line here, and a new protocol number.
type form struct {
	*wire
	// Reading needs these, to turn codes and digests back into what they stand for.
	decode   func(code string) (sim.Warrior, error)
	findHill func(digest string) (*fitness.Hill, error)

	hill     *fitness.Hill // on which cards were earned
	warriors table[sim.Warrior]
	cards    table[*fitness.Card]
}

func packTask(t task) []byte {
	return pack(func(w *wire) { (&form{wire: w}).task(&t) })
}

func unpackTask(message []byte, game sim.Game, reader form) (t task, err error) {
	if err = unpack(message, func(w *wire) { reader.wire = w; reader.task(&t) }); err != nil {
		return t, err
	}
	return t, checkTask(game, t)
}

func packAnswer(a answer) []byte {
	return pack(func(w *wire) { (&form{wire: w}).answer(&a) })
}

func unpackAnswer(message []byte, game sim.Game, asked task) (a answer, err error) {
	if err = unpack(message, func(w *wire) { (&form{wire: w, hill: asked.heat.Hill}).answer(&a) }); err != nil {
		return a, err
	}
	return a, checkAnswer(game, asked, a)
}

// packHill leaves the names out, since they change no result.
func packHill(hill *fitness.Hill) []byte {
	return pack(func(w *wire) { (&form{wire: w}).seats(&hill.Opponents, &hill.Objective) })
}

func unpackHill(message []byte, digest string, decode func(string) (sim.Warrior, error)) (*fitness.Hill, error) {
	var opponents []fitness.Opponent
	var objective fitness.Objective
	if err := unpack(message, func(w *wire) { (&form{wire: w, decode: decode}).seats(&opponents, &objective) }); err != nil {
		return nil, err
	}
	if err := checkSeats(opponents); err != nil {
		return nil, err
	}
	hill := fitness.NewHill(opponents, objective)
	if digestOf(hill) != digest {
		return nil, errors.New("it does not match its digest")
	}
	return hill, nil
}

func digestOf(hill *fitness.Hill) string {
	digest := hill.Digest()
	return string(digest[:])
}

func (f *form) seats(opponents *[]fitness.Opponent, objective *fitness.Objective) {
	f.text((*string)(objective))
	list(f.wire, opponents, func(opponent *fitness.Opponent) {
		f.warrior(&opponent.Warrior)
		f.float(&opponent.Weight)
		f.flag(&opponent.Sparring)
	})
}

func (f *form) task(t *task) {
	if f.flag(&t.racing); t.racing {
		f.heat(&t.heat)
	} else {
		list(f.wire, &t.bouts, f.bout)
	}
}

func (f *form) heat(heat *fitness.Heat) {
	var digest string
	if !f.reading {
		digest = digestOf(heat.Hill)
	}
	if f.text(&digest); f.sound() {
		hill, err := f.findHill(digest)
		f.fail(err)
		f.hill, heat.Hill = hill, hill
	}
	f.pace(&heat.Pace)
	list(f.wire, &heat.NicheBars, f.float)
	f.flag(&heat.KeepTwins)
	list(f.wire, &heat.Entries, f.entry)
}

func (f *form) pace(pace *fitness.Pace) {
	list(f.wire, &pace.Shares, f.float)
	list(f.wire, &pace.Leads, f.float)
	integer(f.wire, &pace.Opening)
	f.float(&pace.Caution)
}

func (f *form) entry(entry *fitness.Entry) {
	f.warrior(&entry.Warrior)
	integer(f.wire, &entry.Sample)
	f.card(&entry.Guide)
	f.warrior(&entry.Parent)
	f.float(&entry.Bar)
	f.flag(&entry.ForNiche)
}

func (f *form) bout(bout *fitness.Bout) {
	f.warrior(&bout.A)
	f.warrior(&bout.B)
	integer(f.wire, &bout.Seat)
	integer(f.wire, &bout.From)
	integer(f.wire, &bout.To)
}

func (f *form) answer(a *answer) {
	list(f.wire, &a.verdicts, f.verdict)
	list(f.wire, &a.results, func(results *[]sim.Result) { list(f.wire, results, f.result) })
}

func (f *form) verdict(verdict *fitness.Verdict) {
	integer(f.wire, &verdict.Fate)
	integer(f.wire, &verdict.Battles)
	integer(f.wire, &verdict.Niche)
	f.card(&verdict.Card)
}

func (f *form) result(result *sim.Result) {
	integer(f.wire, &result.Outcome)
	f.flag(&result.Cut)
	integer(f.wire, &result.Margin)
	integer(f.wire, &result.Work)
}

func (f *form) warrior(warrior *sim.Warrior) {
	f.warriors.carry(f.wire, warrior, func(warrior *sim.Warrior) {
		var code string
		if !f.reading {
			code = (*warrior).Code()
		}
		if f.text(&code); f.sound() {
			var err error
			*warrior, err = f.decode(code)
			f.fail(err)
		}
	})
}

// card carries only the matchups, from which the rest follows.
func (f *form) card(card **fitness.Card) {
	f.cards.carry(f.wire, card, func(card **fitness.Card) {
		var matchups []fitness.Matchup
		if !f.reading {
			matchups = (*card).Matchups
		}
		switch list(f.wire, &matchups, f.matchup); {
		case !f.sound():
		case f.hill == nil || len(matchups) != len(f.hill.Opponents):
			f.fail(fmt.Errorf("a card of %d matchups does not fit the hill", len(matchups)))
		default:
			*card = f.hill.Card(matchups)
		}
	})
}

func (f *form) matchup(matchup *fitness.Matchup) {
	integer(f.wire, &matchup.Wins)
	integer(f.wire, &matchup.Losses)
	integer(f.wire, &matchup.Ties)
	integer(f.wire, &matchup.Starts)
	integer(f.wire, &matchup.Cut)
	integer(f.wire, &matchup.Margin)
	integer(f.wire, &matchup.Work)
}
