package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"
)

// A shelf holds what a run's workers ask for by name, a piece at a time: the
// rules, the hill under its digest, and any task too large for the queue.
type shelf struct {
	conn  *nats.Conn
	items sync.Map // of []byte
}

const rulesName = "rules"

func taskName(job int64) string { return "job " + strconv.FormatInt(job, 10) }

type shelfRequest struct {
	Name   string
	Offset int
}

func (r *shelfRequest) describe(w *wire) {
	w.text(&r.Name)
	integer(w, &r.Offset)
}

// serve answers a request with an empty piece if it has nothing else.
func (s *shelf) serve(message *nats.Msg) {
	var request shelfRequest
	var reply piece
	if unpack(message.Data, request.describe) == nil {
		item, _ := s.items.Load(request.Name)
		if whole, _ := item.([]byte); request.Offset >= 0 && request.Offset < len(whole) {
			reply = pieceOf(whole, request.Offset, room(s.conn))
		}
	}
	_ = message.Respond(pack(reply.describe)) // the worker asks again
}

// errUnavailable is no one's fault: a link is down, or the run has moved on.
var errUnavailable = errors.New("the run did not hand it over")

// fetch gets an item from a run's shelf.
func fetch(ctx context.Context, conn *nats.Conn, run, name string) ([]byte, error) {
	var whole []byte
	for {
		request := shelfRequest{Name: name, Offset: len(whole)}
		bounded, cancel := context.WithTimeout(ctx, patience)
		message, err := conn.RequestWithContext(bounded, shelfSubject(run), pack(request.describe))
		cancel()
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errUnavailable, err)
		}
		var reply piece
		if err := unpack(message.Data, reply.describe); err != nil {
			return nil, err
		}
		if len(reply.Data) == 0 || reply.Offset != len(whole) {
			return nil, errUnavailable
		}
		if whole = append(whole, reply.Data...); reply.last() {
			return whole, nil
		}
	}
}
