package plain

import (
	"fmt"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

func (m *Mind) act(action script.Builtin, arguments []value) (value, error) {
	x, y := m.world.Rules.DefaultArgument(action), 0
	var err error
	switch {
	case len(arguments) == 2:
		x, y, err = coordinates(action, arguments)
	case action == script.Turn && len(arguments) == 1:
		x, err = quarterTurns(arguments[0])
	}
	if err != nil {
		return nil, err
	}
	done := m.world.Act(action, x, y)
	if done && action == script.Say {
		m.world.Log(sim.Action, "says: %s", spell(arguments[0]))
	}
	if m.world.Halted {
		return nil, errHalted
	}
	return truth(done), nil
}

func coordinates(builtin script.Builtin, arguments []value) (x, y int, err error) {
	x, err = whole(builtin.String(), arguments[0])
	if err == nil {
		y, err = whole(builtin.String(), arguments[1])
	}
	return x, y, err
}

func quarterTurns(v value) (int, error) {
	switch v {
	case "left":
		return -1, nil
	case "right":
		return 1, nil
	}
	if number, ok := v.(float64); ok {
		return world.Whole(number), nil
	}
	return 0, fmt.Errorf(`type error: turn needs a number, "left" or "right", not %s`, quote(v))
}

func (m *Mind) sense(getter script.Builtin, arguments []value) (value, error) {
	answer, err := m.read(getter, arguments)
	if err == nil {
		m.world.Log(sim.Information, "%s", Reading{getter, arguments, answer})
	}
	return answer, err
}

// A Reading is a getter and its answer. It is only put into words if the log has room for it.
type Reading struct {
	getter    script.Builtin
	arguments []value
	answer    value
}

func (r Reading) String() string {
	quoted := make([]string, len(r.arguments))
	for i, argument := range r.arguments {
		quoted[i] = quote(argument)
	}
	return fmt.Sprintf("%s(%s) = %s", r.getter, strings.Join(quoted, ", "), quote(r.answer))
}

func (m *Mind) read(getter script.Builtin, arguments []value) (value, error) {
	w := m.world
	switch {
	case getter == script.GetPosX:
		return float64(w.Actor.X), nil
	case getter == script.GetPosY:
		return float64(w.Actor.Y), nil
	case getter.ReadsTile():
		x, y, err := coordinates(getter, arguments)
		if getter == script.IsTileEmpty {
			return truth(w.Scan(x, y) == world.Empty), err
		}
		return w.Rules.Words[w.ReadTile(getter, x, y)], err
	}
	name, ok := arguments[0].(string)
	if !ok {
		return nil, fmt.Errorf(`type error: %s needs an id such as "enemy1", not the number %s`, getter, quote(arguments[0]))
	}
	id, ok := w.Rules.WordOf[name]
	if !ok {
		id = world.NoWord
	}
	if getter == script.GetEntityTeam {
		return w.Rules.Words[w.TeamOf(id)], nil
	}
	return float64(w.ReadEntity(getter, id)), nil
}
