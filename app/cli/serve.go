package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"turnout/backend/api"
	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/frontend"
)

const anyLoopbackPort = "127.0.0.1:0"

func (app *App) serveCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the app to a browser on this machine",
		Long: `Serves the app and its HTTP API, and prints its URL. The URL carries the token that
every request needs; a script sends it as "Authorization: Bearer TOKEN".
/openapi.json describes the API.`,
		Example: `  turnout serve
  turnout serve --addr 127.0.0.1:8080`,
		Args: cobra.NoArgs,
		RunE: app.withParts(func(ctx context.Context, p *parts, _ []string) error {
			return app.serve(ctx, p, address, func(string) {})
		}),
	}
	command.Flags().StringVar(&address, "addr", anyLoopbackPort,
		"the loopback address to listen on; port 0 is any free port")
	return command
}

// serve serves the app until the context ends. It calls ready with the URL once requests can be made.
func (app *App) serve(ctx context.Context, p *parts, address string, ready func(url string)) error {
	listener, err := listenForBrowser(address, p.Lab.Address(ctx))
	if err != nil {
		return err
	}
	defer app.ReopenStudies(ctx, p.Parts)()
	token := rand.Text()
	if err := p.Lab.ServedAt(ctx, listener.Addr().String(), token); err != nil {
		return errors.Join(err, listener.Close())
	}
	server := &http.Server{
		Handler:           api.Guard(api.Handler(p.Parts, api.Shell{Pages: frontend.Pages()}), listener.Addr(), token, p.Lab),
		ReadHeaderTimeout: 10 * time.Second,
	}
	url := fmt.Sprintf("http://%s/?token=%s", listener.Addr(), token)
	fmt.Println(url)
	fmt.Fprintln(os.Stderr, "Turnout is running. Press Ctrl-C to stop.")
	go ready(url)
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve returns any error that matters
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func openBrowser(url string) {
	browser.Stdout = os.Stderr
	if err := browser.OpenURL(url); err != nil {
		fmt.Fprintln(os.Stderr, "No browser opened; open the address above yourself.")
	}
}

// listenForBrowser listens at an address. If any port will do, it prefers the address of a lab session that is on,
// since a browser is waiting there.
func listenForBrowser(address, labAddress string) (net.Listener, error) {
	if address == anyLoopbackPort && labAddress != "" {
		if listener, err := listenOnLoopback(labAddress); err == nil {
			return listener, nil
		}
	}
	return listenOnLoopback(address)
}

func listenOnLoopback(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fault.New(fault.Invalid, "--addr %q needs a host and a port, as in 127.0.0.1:8080", address)
	}
	host = cmp.Or(host, "127.0.0.1")
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, fault.New(fault.Invalid,
			"--addr %q would open your runs and keys to the network; use 127.0.0.1:%s, with an SSH tunnel from "+
				"another machine", address, port)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fault.New(fault.Invalid, "%w; choose another --addr", err)
	}
	return listener, nil
}

func (app *App) openAPICommand() *cobra.Command {
	return &cobra.Command{
		Use:     "openapi",
		Short:   "Print the OpenAPI document of the HTTP API",
		Example: "  turnout openapi > openapi.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			parts := api.Parts{Version: app.Version, Domain: app.Domain, DomainRoutes: app.Domain.Routes}
			return codec.WriteLine(os.Stdout, api.Document(parts))
		},
	}
}
