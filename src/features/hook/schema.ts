// Claude Code drops a whole settings file, hooks included, over one wrong value. This lists the settings for which
// version 2.1.358 does so. It passes over unknown settings and forgives faults in the other known ones, so those are free.
import * as z from "zod";

const all = (type: z.ZodType, names: string): Record<string, z.ZodType> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, type.optional()]));
const object = (...members: Record<string, z.ZodType>[]): z.ZodType => z.object(Object.assign({}, ...members));
const choice = (values: string): z.ZodType => z.enum(values.split(" "));

const [text, list, table] = [z.string(), z.array(z.unknown()), z.object({})];
const texts = z.array(text);

const hook = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("command"),
    command: text,
    args: texts.optional(),
    shell: choice("bash powershell").optional(),
    onFailure: choice("continue block").optional(),
    ...all(z.boolean(), "once async asyncRewake"),
  }),
  z.object({ type: z.enum(["prompt", "agent"]), prompt: text }),
  z.object({ type: z.literal("http"), url: text }),
  z.object({ type: z.literal("mcp_tool"), server: text, tool: text }),
]);
const anyHook = object(all(text, "if statusMessage"), all(z.number().positive(), "timeout"));
const groups = z.array(z.object({ matcher: text.optional(), hooks: z.array(anyHook.and(hook)) }));

/** A fault under any other event costs only that entry. */
const GUARDING_EVENTS = "PreToolUse PermissionRequest";

const misplaced = z.unknown().refine((value) => !Array.isArray(value) || value.length === 0, 'belongs under "hooks"');

const permissions = object(
  all(list, "allow ask deny"),
  all(texts, "additionalDirectories"),
  all(choice("acceptEdits auto bypassPermissions default dontAsk manual plan"), "defaultMode"),
  all(choice("disable"), "disableAutoMode disableBypassPermissionsMode"),
  all(
    z.boolean(),
    `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
    webFetchAllowRulesSkipAsk`,
  ),
);

const sandbox = object(
  all(table, "credentials filesystem ignoreViolations network ripgrep"),
  all(texts, "excludedCommands"),
  all(
    z.boolean(),
    `allowAppleEvents allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories
    allowUnsandboxedCommands autoAllowBashIfSandboxed enableWeakerNestedSandbox enableWeakerNetworkIsolation
    enabled failIfUnavailable`,
  ),
);

export const settingsSchema = object(
  all(object(all(groups.nullable(), GUARDING_EVENTS)), "hooks"),
  all(misplaced, GUARDING_EVENTS),
  all(permissions, "permissions"),
  all(sandbox, "sandbox"),
  all(z.object({ type: choice("command"), command: text }), "fileSuggestion statusLine"),
  all(z.object({ mode: choice("append replace"), verbs: texts }), "spinnerVerbs"),
  all(z.record(text, z.union([z.boolean(), texts, table])), "enabledPlugins"),
  all(z.union([z.boolean(), table]), "attribution"),
  all(z.union([text, texts]), "disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID"),
  all(z.int().positive(), "cleanupPeriodDays"),
  all(
    z.number(),
    "desktopSessionCleanupPeriodDays feedbackSurveyRate skillListingBudgetFraction skillListingMaxDescChars",
  ),
  all(choice("latest stable rc"), "autoUpdatesChannel"),
  all(choice("transient ask"), "daemonColdStart"),
  all(choice("bash powershell"), "defaultShell"),
  all(choice("chat transcript"), "defaultView"),
  all(choice("first-wins merge"), "managedSourcesBehavior parentSettingsBehavior"),
  all(choice("default fullscreen"), "tui"),
  all(choice("unrestricted small medium large"), "workflowSizeGuideline"),
  all(list.nullable(), "blockedMarketplaces strictKnownMarketplaces"),
  all(
    list,
    `allowedChannelPlugins allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements
    fallbackModel httpHookAllowedEnvVars pluginSuggestionMarketplaces sshConfigs`,
  ),
  all(table, "autoMode env modelOverrides pluginConfigs remote skillOverrides voice worktree"),
  all(
    text,
    `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
    awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion
    model otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper
    proxyAuthHelper requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`,
  ),
  all(
    z.boolean(),
    `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled
    autoMemoryEnabled autoScrollEnabled bashEditDiffEnabled disableAllHooks disableReplyCheck
    emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy
    includeGitInstructions inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion
    promptSuggestionEnabled respectGitignore respondToBashCommands showClearContextOnPlanAccept
    showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled switchModelsOnFlag
    syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled verbose
    voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
  ),
  all(
    z.boolean().nullable(),
    `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
    autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills
    disableClaudeAiConnectors disableCommandPluginSources disableRemoteControl disableSideloadFlags
    disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers
    enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled
    isolatePeerMachines remoteControlAtStartup skipAutoPermissionPrompt skipDangerousModePermissionPrompt
    skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`,
  ),
);
