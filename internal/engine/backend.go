package engine

import (
	"context"
	"fmt"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// A TaskFunc answers one of a search's tasks.
type TaskFunc = func(ctx context.Context, task []byte) ([]byte, error)

// A Backend is the cores that a run works on: this machine's, or a cluster's.
type Backend interface {
	fitness.Runner
	// Do answers the tasks in their order. This machine calls local, and others call
	// what [Prepare] makes of the setup.
	Do(ctx context.Context, setup []byte, local TaskFunc, tasks [][]byte) ([][]byte, error)
	Cores() int
}

type localBackend struct {
	fitness.Runner
	cores int
}

// Local is the backend of so many of this machine's cores.
func (r *Rules) Local(cores int) Backend { return localBackend{fitness.NewPool(r.Game, cores), cores} }

func (b localBackend) Cores() int { return b.cores }

func (b localBackend) Do(ctx context.Context, _ []byte, local TaskFunc, tasks [][]byte) ([][]byte, error) {
	answers := make([][]byte, len(tasks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.cores)
	for i, task := range tasks {
		group.Go(func() (err error) {
			answers[i], err = local(ctx, task)
			return err
		})
	}
	return answers, group.Wait()
}

// A remoteSetup is what another machine needs to answer a run's tasks.
type remoteSetup struct {
	Config string
	Inputs runs.Inputs
}

func (r *Rules) encodeSetup(inputs runs.Inputs) ([]byte, error) {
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

// Prepare makes a worker's function for the tasks of a run on another machine.
func Prepare(encoded []byte) (TaskFunc, error) {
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
	setup, err := rules.setup(remote.Inputs)
	if err != nil {
		return nil, err
	}
	worker, err := search.NewWorker(setup)
	if err != nil {
		return nil, err
	}
	return worker.Do, nil
}

// A dispatch sends the tasks of one setup to a backend.
type dispatch struct {
	Backend
	worker *search.Worker
	// encoded is the setup, for other machines.
	encoded []byte
}

func newDispatch(backend Backend, setup search.Setup, encoded []byte) (search.Dispatch, error) {
	worker, err := search.NewWorker(setup)
	return dispatch{backend, worker, encoded}, err
}

func (d dispatch) Do(ctx context.Context, tasks [][]byte) ([][]byte, error) {
	return d.Backend.Do(ctx, d.encoded, d.worker.Do, tasks)
}
