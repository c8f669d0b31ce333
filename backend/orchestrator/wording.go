package orchestrator

// This file holds every sentence that the engine sends to a model. The rest of a request is the user's own text,
// the schemas and tools that her pipeline names, and what those say when they refuse a value.
//
// A call's key in the journal is a hash of its request. So if a sentence changes, a resumed run no longer finds
// the calls that had it, and pays for them again. Change one only together with the program's version, and then
// rewrite testdata/keys.txt as TestTheJournalsKeysChangeOnlyOnPurpose explains.

// The system prompt.
const (
	mistakesHeading    = "# Mistakes not to repeat"
	constraintsHeading = "# Constraints"
	specialistRole     = "You are a specialist in a team. Follow the role that your lead gave you."
)

// The message that any agent gets.
const (
	emptyMessage = "Begin." // providers refuse a message with no text
	notAvailable = "Not available."

	roundHeading = "Round"
	roundNote    = "This is round %d."

	openFindingsHeading = "Your open findings"
	openFindingsNote    = "You raised these last time. Report again each that still holds, and drop each that is mended."

	lastAnswerHeading = "Your last answer"

	failedCheckHeading = "The check that it failed"
	failedCheckNote    = "Answer again so that it passes."

	personsCommentHeading = "A person sent the work back"
	personsCommentNote    = "Take the comment into account."
)

// The descriptions of the remarks that a model may be asked to put beside its output.
const (
	selfCheckHelp  = "In one sentence, which of the task's criteria the output does not meet, if any"
	summaryHelp    = "The output in two to five sentences, with its main figures"
	challengesHelp = "Each premise in your input or task that the rest of it does not support; usually none"
)

// The request to repair a reply. Each of the flaws continues "Your reply".
const (
	repairInstruction = "Your reply %v\nSend the whole reply again, as JSON that fits the schema, and nothing else."
	repairSchemaIntro = " Do not repeat the schema itself. It is:\n"

	flawNotJSON       = "was not JSON: %w; it began %.60q"
	flawBrokeSchema   = "broke its schema: %w"
	flawRefusedBefore = "was refused before Turnout was upgraded"
)

// Tools, and the errors that a model gets in place of a tool's result.
const (
	lastToolTurnNote = "That was your last use of tools. Answer now."
	passByLabelHelp  = "The heading of the input to pass"

	openResultTool = "open_result"
	openResultHelp = "Gives the whole of a result that you were shown only as a summary."
	referenceHelp  = "The result's reference"

	tooManyToolCalls   = "a turn may use %d tools"
	argumentsNotObject = "the arguments are not a JSON object"
	unknownReference   = "you were given no result with the reference %q"
	unknownTool        = "you have no tool %q"
	badArgument        = "the argument %s: %w"
	missingArgument    = "it is missing"
)

// A lead picks its members' tasks.
const (
	teamGoalHeading = "Your team's goal"
	membersHeading  = "Your members"

	pickHeading     = "Now pick"
	pickInstruction = "Split the work into at most %d tasks, for the members who are needed, and give a reason for " +
		"each member that you leave out. Tasks run at once, unless one comes after another. " +
		"If the work is simple, set no tasks and you will answer it yourself."
	pickSpecialistsInstruction = " Where no member fits, you may define a specialist and give it tasks."

	memberNameHelp     = "A member's name"
	specialistsHelp    = "New members; usually none"
	specialistNameHelp = "Letters and _ only"
	specialistRoleHelp = "Its role"
	tasksHelp          = "Each after those that it needs"
	taskIDHelp         = "Short and unique"
	taskGoalHelp       = "What to do; state no fact that you were not given"
	taskCriteriaHelp   = "What you will accept it by"
	taskAfterHelp      = "The ids of earlier tasks whose results it needs; usually none"
	leftOutHelp        = "Each member without a task"
	leftOutReasonHelp  = "Why it is not needed"

	badSpecialistName = "at /specialists/%d/name, %.80q is taken, or is not made of letters and _"
	unknownMember     = "at /tasks/%d/member, %.80q is none of your members"
	unknownTaskID     = "at /tasks/%d/after, %.80q is not the id of an earlier task"
	repeatedTaskID    = "at /tasks/%d/id, %.80q is there twice"
)

// A member gets a task.
const (
	roleHeading = "Your role"

	ownTaskHeading = "Your task"
	ownTaskNote    = "Before you answer, check your work against each criterion."

	lastResultHeading = "Your last result"

	leadsCommentHeading = "It was sent back"
	leadsCommentNote    = "Mend what the comment names."
)

// A lead or a member is shown the result of a task.
const (
	taskHeading   = "Task %d"
	resultHeading = "Result of task %d"
	summaryNote   = "This is a summary. The whole has %d bytes; " + openResultTool + " gives it, by the reference %q."

	noSummary           = "No model wrote this result, so it has no summary. Open it to read it."
	noSummaryWithFields = "No model wrote this result, so it has no summary. Its fields include %s. Open it to read it."
)

// A lead checks a result.
const (
	checkHeading     = "Now check"
	checkInstruction = "Accept the result if it meets the task's criteria, or rightly challenges a premise. " +
		"If not, send it back and say what to mend."
	checkEscalateInstruction = " Escalate what only a person can decide."
	verdictHelp              = "What happens to the result"

	// The comments of a lead that runs on builtin. Its members may be models.
	commentNoCheck     = "The lead has no computed_check; the result of %s fits its schema"
	commentCheckHolds  = "This holds: %s"
	commentCheckFailed = "This is not known to hold: %s"
)

// A lead sums up.
const (
	sumUpHeading     = "Now sum up"
	sumUpInstruction = "Join your members' results into your own answer. Where they conflict, say so and settle it. " +
		"Build on no premise that was rightly challenged."
	sumUpNoTasksInstruction = "You set no tasks. Give the answer yourself."
)
