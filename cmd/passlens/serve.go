package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

const defaultAddress = "127.0.0.1:8080"

func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the explorer, and print its URL",
		Long:  "Serves the explorer's files until it is interrupted. Input stays in the browser, which does the compiling.",
		Args:  cobra.ExactArgs(0),
	}
	address := command.Flags().String("addr", defaultAddress, "listen on this `host:port`; port 0 picks a free one")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if _, _, err := net.SplitHostPort(*address); err != nil {
			return usagef("--addr needs a host and a port, as in %s: %w", defaultAddress, err)
		}
		site, err := builtSite()
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --addr", err)
		}
		server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
		interrupted, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		go func() {
			<-interrupted.Done()
			server.Close()
		}()
		fmt.Fprintf(command.OutOrStdout(), "passlens is at %s\n", pageURL(listener.Addr().(*net.TCPAddr)))
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
	return command
}

func pageURL(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() { // Browsers do not open 0.0.0.0.
		return fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	return "http://" + address.String() + "/"
}
