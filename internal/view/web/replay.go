package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

type replayPage struct {
	head
	RunID, WarriorID int64
	// Pair has the address's fields that name the warriors.
	Pair        url.Values
	Sides       []shownSide
	Description string
	// Round counts from 1 where the battle is one of a series, and is otherwise 0.
	Round        int
	Start, Final int
	// Address, Previous and Next are the queries of this page and its neighbours. Request names the battle in
	// the page's requests, which hold only for this BattleVersion of this Server.
	Address, Previous, Next        string
	Request, Server, BattleVersion string
	// Edition is that of the files, if it Follows any.
	Follows bool
	Edition int

	// Movers is empty unless the starts are offsets.
	Movers []mover
	// Moved says why the battle is not at the offset that was asked for.
	Moved  string
	Faults []*sim.Error
}

// A mover is a choice of who moves first, with the offsets that it allows.
type mover struct {
	Moving          string
	Chosen          bool
	Lowest, Highest int
}

// Link is the address of the page with a query.
func (replayPage) Link(query string) string { return "/replay?" + query }

type shownSide struct {
	// Owner counts from 1.
	Owner int
	Name  string
	Lines []shownLine
	// Faulty says that the file does not assemble, so that its lines are not those in the battle.
	Faulty bool
}

type shownLine struct {
	Number  int
	Text    string
	HasCode bool
	// Remarks are the assembler's. One about the whole file is on the first line.
	Remarks []*sim.Error
}

// ReplayPath is that of the page of a start, with some breakpoints set.
func ReplayPath(lineUp playback.LineUp, start int, breakpoints []playback.Condition) string {
	query := startFields(lineUp, start)
	for _, condition := range breakpoints {
		query = joinQueries(query, url.Values{string(condition.On): {condition.Where}}.Encode())
	}
	return "/replay?" + query
}

// startFields name a start in a way that outlasts an edit.
func startFields(lineUp playback.LineUp, start int) string {
	if lineUp.HasOffsets() {
		return placementFields(lineUp.Placement(start))
	}
	return fmt.Sprint("start=", start)
}

func placementFields(placement playback.Placement) string {
	return fmt.Sprintf("offset=%d&moving=%s", placement.Offset, movingWord(placement.Second))
}

func movingWord(second bool) string {
	if second {
		return "second"
	}
	return "first"
}

func joinQueries(first, second string) string {
	if first == "" {
		return second
	}
	return first + "&" + second
}

func (s *replays) page(r *http.Request) (any, error) {
	numbers := numbers{request: r}
	key, offset := numbers.battle(), int(numbers.get("offset"))
	if numbers.err != nil {
		return nil, numbers.err
	}
	// The version is read first. If a save comes between the two, the page is merely fetched again.
	page := replayPage{
		RunID: key.run, WarriorID: key.warrior, Pair: url.Values{},
		Server: s.server, BattleVersion: s.version(r.Context(), key.pairKey),
	}
	for name, id := range map[string]int64{"run": key.run, "warrior": key.warrior, "opponent": key.opponent} {
		if id != 0 {
			page.Pair.Set(name, strconv.FormatInt(id, 10))
		}
	}
	m, err := s.load(r.Context(), key.pairKey)
	if err != nil {
		return nil, err
	}
	if m.HasOffsets() && r.FormValue("offset") != "" {
		err = page.place(m, offset, r.FormValue("moving"))
	} else if err = m.Check(key.start); err == nil {
		page.Start, page.Address = key.start, joinQueries(page.Pair.Encode(), startFields(m.LineUp, key.start))
	}
	if err != nil {
		return nil, err
	}
	page.describe(m)
	page.listSides(m)
	return page, nil
}

// place chooses the start of an offset. An edit may have put that out of reach, and the next
// may bring it back, so the address keeps it.
func (p *replayPage) place(m match, offset int, moving string) error {
	if !slices.Contains([]string{"", "first", "second"}, moving) {
		return fmt.Errorf("moving must be first or second, not %q", moving)
	}
	placement := playback.Placement{Offset: offset, Second: moving == "second"}
	start, moved := m.Nearest(placement)
	if moved != nil && m.edition == nil {
		return moved
	} else if moved != nil {
		p.Moved = playback.MovedNotice(moved)
	}
	p.Start, p.Address = start, joinQueries(p.Pair.Encode(), placementFields(placement))
	return nil
}

func (p *replayPage) describe(m match) {
	pair := p.Pair.Encode()
	p.Description, p.Round, p.Final = m.Describe(p.Start), 1+slices.Index(m.Series(), p.Start), m.Starts-1
	p.Request = joinQueries(pair, fmt.Sprint("start=", p.Start))
	p.Previous = joinQueries(pair, startFields(m.LineUp, (p.Start+m.Starts-1)%m.Starts))
	p.Next = joinQueries(pair, startFields(m.LineUp, (p.Start+1)%m.Starts))
	if m.HasOffsets() {
		for _, second := range []bool{false, true} {
			lowest, highest := m.Offsets(second)
			p.Movers = append(p.Movers, mover{movingWord(second), second == m.Placement(p.Start).Second, lowest, highest})
		}
	}
	if m.edition != nil {
		p.Follows, p.Edition, p.Faults = true, m.edition.Number, m.edition.Faults()
	}
}

func (p *replayPage) listSides(m match) {
	warriors := m.sides(p.Start)
	for side, warrior := range warriors {
		draft := playback.Draft{Source: warrior.Source}
		if m.edition != nil {
			draft = m.edition.Drafts[side]
		}
		p.Sides = append(p.Sides, shownSide{1 + side, playback.Name(warriors, side), listLines(warrior, draft), draft.Fault != nil})
	}
	p.head = head{Title: p.Sides[0].Name, Served: true}
	if len(warriors) == 2 {
		p.Title += " against " + p.Sides[1].Name
	}
}

func listLines(warrior playback.Warrior, draft playback.Draft) []shownLine {
	lines, hasCode := make([]shownLine, len(draft.Source)), warrior.HasCode()
	for i, text := range draft.Source {
		lines[i] = shownLine{Number: 1 + i, Text: text, HasCode: draft.Fault == nil && hasCode[i]}
	}
	remarks := draft.Warnings
	if draft.Fault != nil {
		remarks = []*sim.Error{draft.Fault}
	}
	for _, remark := range remarks {
		line := &lines[min(max(remark.Line, 1), len(lines))-1]
		line.Remarks = append(line.Remarks, remark)
	}
	return lines
}
