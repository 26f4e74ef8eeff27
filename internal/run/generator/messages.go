package generator

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// The limits on one answer.
const (
	MaxBytes    = 8 << 20
	MaxChildren = 1000
)

// A Request asks for about Count children.
type Request struct {
	Rules string `json:"rules"`
	Count int    `json:"count"`
	// Seed follows from the run's seed and the generation. A generator that draws its chance
	// from it gives a resumed run the answers that an unbroken one got.
	Seed    int64    `json:"seed"`
	Parents []Parent `json:"parents"`
}

// A Parent is one of the run's best warriors.
type Parent struct {
	ID       int64     `json:"id"`
	Source   string    `json:"source"`
	Score    float64   `json:"score"`
	Matchups []Matchup `json:"matchups"`
}

// A Matchup is a parent's results against one opponent.
type Matchup struct {
	Opponent string `json:"opponent"`
	fitness.Tally
}

// A Child is a proposal, with the ids of the parents that it was made from.
type Child struct {
	Source string `json:"source"`
	// Parents may be spelt 17, 17.0 or "17", as a language's JSON has it.
	Parents []json.Number `json:"parents"`
}

// An Answer is a generator's line, and the children in it.
type Answer struct {
	Line     string
	Children []Child
}

// parseAnswer takes null for no children, which is how some languages write an empty list.
// An object without the key is more likely a report of an error.
func parseAnswer(line string) (Answer, error) {
	answer := Answer{Line: strings.TrimPrefix(line, "\uFEFF")}
	var fields struct{ Children json.RawMessage }
	if json.Unmarshal([]byte(answer.Line), &fields) != nil || json.Unmarshal(fields.Children, &answer.Children) != nil {
		return Answer{}, fmt.Errorf(`printed a line that is not {"children":[{"source":"…"}]}: %s`, text.Clip(text.Line(line), 200))
	} else if len(answer.Children) > MaxChildren {
		return Answer{}, fmt.Errorf("proposed %d children, over the limit of %d", len(answer.Children), MaxChildren)
	}
	return answer, nil
}
