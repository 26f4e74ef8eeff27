package runs

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// addFunctions gives a user's query the functions that the driver's SQLite is built without.
// Like SQLite's own, they give NULL for what is not a number, or has no answer.
func addFunctions(conn *connection) error {
	return errors.Join(
		conn.RegisterFunc("sqrt", realFunction(math.Sqrt), true),
		conn.RegisterFunc("floor", rounding(math.Floor), true),
		conn.RegisterFunc("ceil", rounding(math.Ceil), true),
		conn.RegisterAggregator("median", func() *aggregate { return &aggregate{result: median} }, true),
		conn.RegisterAggregator("stddev", func() *aggregate { return &aggregate{result: sampleDeviation} }, true),
	)
}

// toReal gives NaN for a value that is not a number, which SQLite turns into NULL.
func toReal(value any) float64 {
	switch value := value.(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	case string:
		if number, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil {
			return number
		}
	}
	return math.NaN()
}

func realFunction(of func(float64) float64) func(any) float64 {
	return func(value any) float64 { return of(toReal(value)) }
}

// rounding leaves an integer as it is, since a float cannot hold every one.
func rounding(round func(float64) float64) func(any) any {
	return func(value any) any {
		if _, whole := value.(int64); whole {
			return value
		}
		return round(toReal(value))
	}
}

// An aggregate gathers a group's numbers. The driver calls Step and Done.
type aggregate struct {
	values []float64
	result func([]float64) float64
}

func (a *aggregate) Step(value any) error {
	const mostValues = 10_000_000
	if len(a.values) == mostValues {
		return errors.New("median and stddev are limited to 10,000,000 values a group")
	}
	if number := toReal(value); !math.IsNaN(number) {
		a.values = append(a.values, number)
	}
	return nil
}

func (a *aggregate) Done() float64 { return a.result(a.values) }

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func sampleDeviation(values []float64) float64 {
	if len(values) < 2 {
		return math.NaN()
	}
	return stat.StdDev(values, nil)
}
