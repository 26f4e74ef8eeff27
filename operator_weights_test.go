package evolve_test

import (
	"strings"
	"testing"

	"github.com/evolve/evolve"
)

func TestTheConfigWeighsOperators(t *testing.T) {
	t.Parallel()
	db := newDB(t)
	config := smallRun(t, "search.operator_weights.Nudge=0", "search.operator_weights.mode=1e6")
	if _, err := evolve.Run(t.Context(), config, evolve.Options{DB: db}); err != nil {
		t.Fatal(err)
	}
	used, all := operators(t, db), 0
	for _, operator := range used {
		all += int(operator.Candidates)
	}
	if _, listed := used["nudge"]; listed || int(used["mode"].Candidates)*2 < all || all == 0 {
		t.Errorf("the operators made %+v", used)
	}
}

func TestAWeightForNoOperatorIsRefused(t *testing.T) {
	t.Parallel()
	_, err := evolve.Run(t.Context(), smallRun(t, "search.operator_weights.nugde=2"), evolve.Options{DB: newDB(t)})
	if err == nil || !strings.Contains(err.Error(), `no operator "nugde"`) || !strings.Contains(err.Error(), "nudge") {
		t.Errorf("got %v", err)
	}
}
