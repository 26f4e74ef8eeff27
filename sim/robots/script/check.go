package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

const (
	tooDeep  = "brackets are nested over the limit of 200 deep"
	tooLarge = "the script is over the limit of 10,000 nodes (statements, operators and values)"
)

// A Fault is a mistake in a tree.
type Fault struct {
	Node         *Node
	Message, Fix string
}

func (f *Fault) Error() string { return f.Message }

func faultAt(node *Node, format string, args ...any) *Fault {
	return &Fault{Node: node, Message: fmt.Sprintf(format, args...)}
}

func (f *Fault) withFix(format string, args ...any) *Fault {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}

// Check returns a [*Fault] for the first mistake in a tree whose nodes have the
// kids that their [Op] calls for.
func (s *Script) Check() error {
	if s.Size() > MaxNodes {
		return faultAt(s.Entry, tooLarge)
	}
	for i, function := range s.Functions {
		if fault := s.checkDefinition(i); fault != nil {
			return fault
		}
		if fault := s.checkNode(function.Body, 0); fault != nil {
			return fault
		}
	}
	if fault := s.checkNode(s.Entry, 0); fault != nil {
		return fault
	}
	return nil
}

func (s *Script) checkDefinition(index int) *Fault {
	function := s.Functions[index]
	if builtin, ok := builtinNamed[strings.ToLower(function.Name)]; ok {
		return faultAt(function.Body, "%s already names the built-in %s", function.Name, builtin).
			withFix("give the function another name")
	}
	if s.Find(function.Name) != index {
		return faultAt(function.Body, "the function %s is defined twice", function.Name)
	}
	for i, name := range function.Parameters {
		if slices.Contains(function.Parameters[:i], name) {
			return faultAt(function.Body, "%s has two parameters named %s", function.Name, name)
		}
	}
	return nil
}

// checkNode takes the number of brackets that are open around n when printed.
func (s *Script) checkNode(n *Node, depth int) (fault *Fault) {
	switch n.Op {
	case CallBuiltin:
		fault, depth = checkArguments(n), depth+1
	case CallFunction:
		fault, depth = s.checkCall(n), depth+1
	case Block:
		depth++
	}
	if depth > sim.MaxNesting {
		return faultAt(n, tooDeep)
	}
	for i := 0; i < len(n.Kids) && fault == nil; i++ {
		switch {
		case i == 2 && n.hasElseIf():
			fault = s.checkNode(n.Kids[2].Kids[0], depth)
		case n.bracketsKid(i):
			fault = s.checkNode(n.Kids[i], depth+1)
		default:
			fault = s.checkNode(n.Kids[i], depth)
		}
	}
	return fault
}

func checkArguments(call *Node) *Fault {
	builtin, given := call.Builtin, len(call.Kids)
	switch {
	case !builtin.IsAction():
		wanted, usage := 0, "()"
		if builtin.ReadsTile() {
			wanted, usage = 2, "(x, y)"
		} else if builtin.ReadsEntity() {
			wanted, usage = 1, "(id)"
		}
		if given != wanted {
			return faultAt(call, "the getter %s takes %s, not %d", builtin, arguments(wanted), given).
				withFix("write %s%s", builtin, usage)
		}
	case builtin == Say && given == 0:
		return faultAt(call, "say needs a message").withFix(`write say("message")`)
	case builtin == Say && given > 1:
		return faultAt(call, "say takes one message, not %d", given).withFix(`join them with +: say("x is " + x)`)
	case builtin == Grenade && given != 0 && given != 2:
		return faultAt(call, "grenade takes 0 or 2 arguments, not %d", given).withFix("write grenade() or grenade(x, y)")
	case builtin == Say, builtin == Grenade, given == 0, builtin == Turn && given == 1:
	case given == 2:
		return faultAt(call, "%s is not thrown, so it takes no target coordinates", builtin).
			withFix("write %s(): only grenade takes x and y", builtin)
	case builtin == Turn:
		return faultAt(call, "turn takes at most 1 argument, not %d", given).withFix(`write turn(), turn(2) or turn("left")`)
	default:
		return faultAt(call, "%s takes no arguments, not %d", builtin, given).withFix("write %s()", builtin)
	}
	return nil
}

func (s *Script) checkCall(call *Node) *Fault {
	index := s.Find(call.Text)
	if index < 0 {
		var known []string
		for _, function := range s.Functions {
			known = append(known, text.Clip(function.Name, 64))
		}
		known = append(known, slices.Sorted(maps.Keys(builtinNamed))...)
		return faultAt(call, "unknown action or function %s", call.Text).withFix("%s", text.DidYouMean(call.Text, known))
	}
	if wanted := len(s.Functions[index].Parameters); len(call.Kids) != wanted {
		return faultAt(call, "the function %s takes %s, not %d", call.Text, arguments(wanted), len(call.Kids))
	}
	return nil
}

func arguments(count int) string {
	switch count {
	case 0:
		return "no arguments"
	case 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}

// Variables gives the names of the robot's variables that some node of this
// kind uses: Assign for those written, Variable for those read.
func (s *Script) Variables(op Op) map[string]bool {
	names := map[string]bool{}
	s.walkVariables(op, func(n *Node) { names[n.Text] = true })
	return names
}

func (s *Script) walkVariables(op Op, visit func(*Node)) {
	for _, routine := range s.Routines() {
		routine.Body.Walk(func(n *Node) {
			if n.Op == op && !slices.Contains(routine.Parameters, n.Text) {
				visit(n)
			}
		})
	}
}

// unassigned lists the first use of each variable that nothing writes.
func (s *Script) unassigned() (uses []*Node) {
	known := s.Variables(Assign)
	s.walkVariables(Variable, func(n *Node) {
		if !known[n.Text] {
			known[n.Text] = true
			uses = append(uses, n)
		}
	})
	return uses
}
