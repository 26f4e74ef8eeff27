package robotcodec

import (
	_ "embed"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

//go:embed helpers.robot
var helperSource string

// helpers are primitives of the search that the language lacks: where the enemy
// is, in terms that hold whichever way the map is turned. Evolution calls them,
// and leaves their bodies alone.
var helpers = func() *script.Script {
	parsed, _, err := script.Parse(sim.Source{Name: "helpers.robot", Text: helperSource})
	if err != nil {
		panic(err)
	}
	return parsed
}()

func isHelper(function script.Function) bool { return helpers.Find(function.Name) >= 0 }

func call(helper string, arguments ...*script.Node) *script.Node {
	return &script.Node{Op: script.CallFunction, Text: helper, Kids: arguments}
}

// link gives a script the helpers that it calls, and no others. A user's own
// function of the same name takes a helper's place.
func link(s *script.Script) *script.Script {
	used := make([]script.Function, len(helpers.Functions))
	var visit func(*script.Node)
	visit = func(n *script.Node) {
		if n.Op != script.CallFunction {
			return
		}
		if i := helpers.Find(n.Text); i >= 0 && used[i].Body == nil {
			used[i] = helpers.Functions[i]
			if own := s.Find(n.Text); own >= 0 {
				used[i] = s.Functions[own]
			}
			used[i].Body.Walk(visit)
		}
	}
	routines := slices.DeleteFunc(slices.Clone(s.Routines()), isHelper)
	for _, routine := range routines {
		routine.Body.Walk(visit)
	}
	used = slices.DeleteFunc(used, func(f script.Function) bool { return f.Body == nil })
	return script.FromRoutines(append(used, routines...))
}
