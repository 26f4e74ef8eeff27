package runs

import (
	"context"
	"errors"
	"testing"
)

func TestAStoppedRunIsStoredButWaitsForNoOtherWriter(t *testing.T) {
	t.Parallel()
	store := openNew(t)
	writer := startRun(t, store, "")
	other := address{store.file(), "_txlock=immediate"}.open()
	defer other.Close()
	holding, err := other.BeginTx(t.Context(), nil)
	must(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := writer.SetStatus(stopped, Stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("while another writes: %v", err)
	}
	must(t, holding.Rollback(), writer.SetStatus(stopped, Stopped))
	expect(t, store, "SELECT count(*) FROM runs WHERE status = 'stopped'", "[[1]]")
}
