package improve

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/evolve/evolve/internal/plumbing/align"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
)

// A routine is a robot's function, or its entry point, which has no name.
type routine struct {
	name    string
	clauses []clause
}

// A clause is a statement with no block, the head of a block, or its closing brace.
type clause struct {
	text  string // as the game prints it
	depth int
	// In a user's script it is text[begin:end], in whatever language and layout.
	begin, end int
}

// printedRoutines cuts up a program as the game prints it.
func printedRoutines(program sim.Warrior) (routines []routine) {
	for line := range strings.Lines(program.(*robots.Warrior).Script().String()) {
		text, depth := strings.TrimSpace(line), len(indentOf(line))/2
		if text == "" {
			continue
		}
		if depth == 0 && text != "}" {
			routines = append(routines, routine{name: routineName(scriptTokens(text))})
		}
		r := &routines[len(routines)-1]
		if rest, closes := strings.CutPrefix(text, "} "); closes {
			r.clauses, text = append(r.clauses, clause{text: "}", depth: depth}), rest
		}
		r.clauses = append(r.clauses, clause{text: text, depth: depth})
	}
	return routines
}

func findRoutine(routines []routine, name string) int {
	return slices.IndexFunc(routines, func(r routine) bool { return r.name == name })
}

// A token is text[begin:end], where end is past any parentheses and semicolons that follow.
// Users leave those out and put them in as they like, so they are no tokens.
type token struct {
	text       string
	begin, end int
}

var scriptToken = regexp.MustCompile(`(?://|#).*|"(?:[^"\\\n]|\\.)*"|[\pL\pM\d_.]+|[!<>=]=|&&|\|\||\S`)

func scriptTokens(text string) (tokens []token) {
	for _, at := range scriptToken.FindAllStringIndex(text, -1) {
		switch word := text[at[0]:at[1]]; {
		case robotComments.opener(word) != "":
		case word != "(" && word != ")" && word != ";":
			tokens = append(tokens, token{word, at[0], at[1]})
		case len(tokens) > 0:
			tokens[len(tokens)-1].end = at[1]
		}
	}
	return tokens
}

func routineName(tokens []token) string {
	return strings.TrimPrefix(norm.NFC.String(tokens[1].text), "{")
}

// locateRoutines gives a script's routines in the order of its text, with the places of their clauses.
func locateRoutines(text string, program sim.Warrior) (located []routine) {
	printed, tokens := printedRoutines(program), scriptTokens(text)
	first, depth := 0, 0
	for i, t := range tokens {
		depth += unless(t.text != "{", 1) - unless(t.text != "}", 1)
		if depth == 0 && t.text == "}" {
			r := printed[findRoutine(printed, routineName(tokens[first:]))]
			r.locate(tokens[first : i+1])
			located, first = append(located, r), i+1
		}
	}
	return located
}

// locate pairs the typed tokens with the printed ones. They are as many, unless the user
// wrote something that is not printed, such as an empty else.
func (r routine) locate(typed []token) {
	var words []string
	var owners []*clause
	for i := range r.clauses {
		for _, t := range scriptTokens(r.clauses[i].text) {
			words, owners = append(words, t.text), append(owners, &r.clauses[i])
		}
	}
	cost := func(i, j int) int { return unless(len(typed) == len(words) || typed[i].text == words[j], 1) }
	for _, p := range align.Lists(len(typed), len(words), 1, cost) {
		if p.Old != align.None && p.New != align.None {
			c := owners[p.New]
			if c.end == 0 {
				c.begin = typed[p.Old].begin
			}
			c.end = typed[p.Old].end
		}
	}
}
