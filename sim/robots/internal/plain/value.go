package plain

import (
	"errors"
	"fmt"
	"math"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

func holds(v value) bool { return v != 0.0 && v != "" }

func truth(holds bool) value {
	if holds {
		return 1.0
	}
	return 0.0
}

func orZero(v value) value {
	if v == nil {
		return 0.0
	}
	return v
}

// spell gives a value as say and + write it.
func spell(v value) string {
	if number, ok := v.(float64); ok {
		return string(script.AppendNumber(nil, number))
	}
	return v.(string)
}

// quote gives a value as a script would write it.
func quote(v value) string {
	if s, ok := v.(string); ok {
		return script.NewString(text.Clip(s, 40)).String()
	}
	return text.Clip(spell(v), 40)
}

func whole(user string, v value) (int, error) {
	number, ok := v.(float64)
	if !ok {
		return 0, fmt.Errorf("type error: %s needs a number, not the string %s", user, quote(v))
	}
	return world.Whole(number), nil
}

func (m *Mind) operate(op script.Op, left, right value) (value, error) {
	x, leftIsNumber := left.(float64)
	y, rightIsNumber := right.(float64)
	switch {
	case op == script.Equal, op == script.NotEqual:
		return truth((left == right) == (op == script.Equal)), nil
	case leftIsNumber && rightIsNumber:
		return calculate(op, x, y)
	case op == script.Add:
		joined := spell(left) + spell(right)
		if len(joined) > script.MaxStringBytes {
			return nil, errors.New("a string is over the limit of 1,000 bytes")
		}
		return joined, m.step()
	case leftIsNumber:
		left = right
	}
	return nil, fmt.Errorf("type error: %s needs numbers, not the string %s", op.Symbol(), quote(left))
}

func calculate(op script.Op, x, y float64) (value, error) {
	switch op {
	case script.Less:
		return truth(x < y), nil
	case script.LessOrEqual:
		return truth(x <= y), nil
	case script.Greater:
		return truth(x > y), nil
	case script.GreaterOrEqual:
		return truth(x >= y), nil
	case script.Add:
		x += y
	case script.Subtract:
		x -= y
	case script.Multiply:
		x *= y
	case script.Divide:
		if y == 0 {
			return nil, errors.New("division by zero")
		}
		x /= y
	}
	if math.IsInf(x, 0) {
		return nil, errors.New("a number is too large")
	}
	if x == 0 {
		return 0.0, nil // never negative zero
	}
	return x, nil
}

// Fold works out an arithmetic operator or a comparison whose operands are
// literals. It gives nil where that would fail, or take a step.
func Fold(op script.Op, left, right *script.Node) *script.Node {
	if left.Op > script.String || right.Op > script.String {
		return nil
	}
	if op == script.Equal || op == script.NotEqual {
		same := left.Op == right.Op && left.Number == right.Number && left.Text == right.Text
		return script.NewNumber(truth(same == (op == script.Equal)).(float64))
	}
	if left.Op == script.String || right.Op == script.String {
		return nil
	}
	result, err := calculate(op, left.Number, right.Number)
	if err != nil {
		return nil
	}
	return script.NewNumber(result.(float64))
}
