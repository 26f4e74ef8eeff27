package setup

import (
	"context"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// A remoteSetup is what another machine needs to answer a run's tasks.
type remoteSetup struct {
	Config string
	Inputs runs.Inputs
}

// EncodeSearch packs all that another machine needs to answer the tasks of a run.
func (r *Rules) EncodeSearch(inputs runs.Inputs) ([]byte, error) {
	config, err := r.Config.Resolved()
	if err != nil {
		return nil, err
	}
	// Codes are not UTF-8, and so must travel as bytes.
	encoding, err := cbor.EncOptions{Sort: cbor.SortBytewiseLexical, String: cbor.StringToByteString}.EncMode()
	if err != nil {
		return nil, err
	}
	return encoding.Marshal(remoteSetup{config, inputs})
}

// RemoteWorker makes the worker for a run on another machine, from what [Rules.EncodeSearch] gave there.
func RemoteWorker(ctx context.Context, encoded []byte) (*search.Worker, error) {
	decoding, err := cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed,
	}.DecMode()
	if err != nil {
		return nil, err
	}
	var remote remoteSetup
	if err := decoding.Unmarshal(encoded, &remote); err != nil {
		return nil, fmt.Errorf("the run's setup is damaged: %w", err)
	}
	rules, err := storedRules("the run's config", remote.Config, remote.Inputs)
	if err != nil {
		return nil, err
	}
	setup, err := rules.SearchFor(ctx, remote.Inputs)
	if err != nil {
		return nil, err
	}
	return search.NewWorker(setup)
}
