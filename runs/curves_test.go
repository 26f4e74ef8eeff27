package runs

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// addCurve adds a finished run whose generations end at 100, 200 and so on, up to 100 times so many
// battles. Its leader scores so much in generation 0, 10 more in generation 2, and 20 more at the close.
func addCurve(t *testing.T, store *Store, generations, score int) int64 {
	t.Helper()
	run := addFamily(t, store)
	change(t, store, fmt.Sprintf(`
		UPDATE runs SET status = 'finished', seed = id, label = 'x' WHERE id = %[1]d;
		DELETE FROM generations WHERE run_id = %[1]d;
		DELETE FROM measurements WHERE run_id = %[1]d;
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < %[2]d)
		INSERT INTO generations SELECT %[1]d, i, 0, 0, 0, 0, 0, 100, 10 * %[1]d + 4, NULL, 0, 1 FROM n;
		INSERT INTO measurements SELECT %[1]d, column1, column2, 'hill', 10 * %[1]d + 4, 100 + 100 * column1, %[3]d + column3, 1, 0, 1, NULL
		FROM (VALUES (0, 0, 0), (2, 0, 10), (%[2]d, 0, 15), (%[2]d, 1, 20))`, run, generations-1, score))
	return run
}

func TestCurvesHoldTheLatestMeasurementAtCommonBudgets(t *testing.T) {
	t.Parallel()
	store := openNew(t)
	short, long := addCurve(t, store, 5, 100), addCurve(t, store, 8, 200)
	for want, ids := range map[string][]int64{
		"[100:100 150:100 200:100 250:110 300:110 400:110 500:120]":                 {short},
		"[100:200 150:200 200:200 250:210 300:210 400:210 500:210 600:210 800:220]": {long},
		"[100:150 150:150 200:150 250:160 300:160 400:160 500:165]":                 {short, long},
	} {
		points, err := store.curves(t.Context(), ids)
		var got []string
		for _, point := range points {
			got = append(got, fmt.Sprint(point.Budget, ":", point.Mean))
		}
		if diff := cmp.Diff(want, fmt.Sprint(got)); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestTheViewHasTheBudgetsOfNextBudget(t *testing.T) {
	t.Parallel()
	const last = 1_000_000_000_000
	store := openNew(t)
	run := addCurve(t, store, 4, 0)
	change(t, store, fmt.Sprintf(`UPDATE generations SET battles = %d WHERE generation = 1;
		UPDATE measurements SET total_battles = total_battles + %[1]d - 100 WHERE generation > 0`, int64(last)))
	var want []int64
	for budget := int64(100); budget <= last; budget = NextBudget(budget) {
		want = append(want, budget)
	}
	got, err := collect(t.Context(), store, func(b *int64) []any { return []any{b} }, `SELECT budget FROM learning_curves WHERE run_id = ?`, run)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAComparisonLeavesOutAnUnfinishedRunAndSaysSo(t *testing.T) {
	t.Parallel()
	store := openNew(t)
	addCurve(t, store, 5, 100)
	stopped := addCurve(t, store, 5, 100)
	change(t, store, `UPDATE runs SET status = 'stopped' WHERE id = 2`)
	for _, c := range []struct {
		ids    [][]int64
		runs   []int64
		caveat string
	}{
		{nil, []int64{1}, "left out, since it has not finished: run 2 (stopped)"},
		{[][]int64{{stopped}}, []int64{2}, "the run has not finished, so it had less work, or its score flatters it: run 2"},
	} {
		comparison, err := store.Compare(t.Context(), c.ids)
		if err != nil || !slices.Equal(comparison.Groups[0].Runs, c.runs) || !slices.Contains(comparison.Caveats, c.caveat) {
			t.Errorf("%v gives %+v, %v", c.ids, comparison, err)
		}
	}
}

func TestTheRankTest(t *testing.T) {
	t.Parallel()
	from := func(first float64, count int) (values []float64) {
		for i := range count {
			values = append(values, first+float64(i))
		}
		return values
	}
	for name, c := range map[string]struct {
		a, b []float64
		want float64
	}{
		"apart":             {from(10, 5), from(0, 5), 2.0 / 252},
		"one pair crossed":  {[]float64{1, 2, 4}, []float64{3, 5, 6, 7}, 4.0 / 35},
		"the larger first":  {[]float64{3, 5, 6, 7}, []float64{1, 2, 4}, 4.0 / 35},
		"ties":              {[]float64{1, 1, 2}, []float64{2, 3, 3}, 4.0 / 20},
		"all equal":         {[]float64{1, 1}, []float64{1, 1}, 1},
		"too many to count": {from(5.5, 20), from(0, 20), math.Erfc((295 - 200 - 0.5) / math.Sqrt(400*41.0/12) / math.Sqrt2)},
	} {
		if got := rankTest(c.a, c.b); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOtherPartsAreNotAnotherGame(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]bool{PartPrefix + "00000:stone.red": false, OriginalPrefix + "mine.red": false, "yard.map": true} {
		store := openNew(t)
		addCurve(t, store, 5, 100)
		addCurve(t, store, 5, 100)
		change(t, store, `UPDATE runs SET label = ''; INSERT INTO files VALUES (2, '`+path+`', 'x')`)
		comparison, err := store.Compare(t.Context(), nil)
		warned := slices.ContainsFunc(comparison.Caveats, func(caveat string) bool { return strings.Contains(caveat, "do not compare") })
		if err != nil || warned != want || len(comparison.Groups) != 2 {
			t.Errorf("with %s: %d groups, %v, %v", path, len(comparison.Groups), comparison.Caveats, err)
		}
	}
}
