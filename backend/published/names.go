package published

// packagePrefixes lists the packages whose types are published under another prefix than the package's name.
var packagePrefixes = map[string]string{
	"editor":      "pipeline",
	"blind":       "sheet",
	"generate":    "persona",
	"importer":    "export",
	"expr":        "pipeline",
	"participant": "booth",
	"tune":        "tuning",
	"toolbox":     "planner",
}

// typeNames lists the types whose published name does not follow from their Go name.
var typeNames = map[string]string{
	"measure.AgentWork":        "OrchestratorAgentMeasures",
	"measure.RaisedFinding":    "OrchestratorFound",
	"comparison.PersonaCase":   "ComparisonCase",
	"measure.Measure":          "ComparisonMeasure",
	"measure.CheckedFindings":  "ComparisonFindings",
	"measure.RunMeasures":      "ComparisonRunMeasures",
	"api.AnswerRequest":        "Answer",
	"api.CopyRequest":          "Copying",
	"api.DataFolder":           "Data",
	"api.ForkRequest":          "Fork",
	"api.ListenRequest":        "Listening",
	"api.PipelineCheck":        "DraftReport",
	"api.PipelineText":         "Draft",
	"api.PromptPreviewRequest": "DraftForPersona",
	"api.ResumeRequest":        "Resume",
	"api.RulesPreviewRequest":  "DraftForSet",
	"api.StorageStatus":        "Trouble",
	"api.TagRequest":           "Tagging",

	"export.PlacedPersona":   "ExportSeat",
	"published.PersonaFacts": "PersonaFacts",
	"routes.GenerateRequest": "Generation",

	"orchestrator.ApprovalAnswer":  "OrchestratorAnswer",
	"orchestrator.ApprovalRequest": "OrchestratorQuestion",
	"published.Span":               "OrchestratorSpan",
	"published.Step":               "PipelineStep",

	"pipeline.ModelChoice":     "PipelineChoice",
	"experiment.QualityChoice": "ExperimentChoice",

	"run.RecordedChange":    "RunDifference",
	"run.PreviewCall":       "RunForeseenCall",
	"preview.PersonaResult": "PreviewVerdict",
	"preview.RuleResult":    "PreviewOutcome",

	"study.AttentionCheck":     "StudyCheck",
	"study.ClusteredEstimate":  "StudyEstimate",
	"study.Inventory":          "StudySurvey",
	"study.ParticipantSummary": "StudyStanding",
	"study.PipelinePlans":      "StudyLook",
	"study.QuestionResult":     "StudyOutcome",
	"study.Spec":               "StudyOrder",
	"study.SpendingLimits":     "StudySpending",
	"study.SurveyQuestion":     "StudyQuestion",
}
