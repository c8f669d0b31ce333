package app

import "github.com/spf13/cobra"

func personasCommand() *cobra.Command { return &cobra.Command{Use: "personas", Hidden: true} }
