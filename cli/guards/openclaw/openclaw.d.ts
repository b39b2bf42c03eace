// The part of OpenClaw's plugin API that the guard uses, so that checking its types does not need OpenClaw.

declare namespace OpenClaw {
  interface Context {
    runId?: string;
    agentId?: string;
    sessionKey?: string;
    workspaceDir?: string;
    trigger?: string;
    modelProviderId?: string;
    modelId?: string;
  }

  interface ToolCall {
    toolName: string;
    toolKind?: string;
    params: Record<string, unknown>;
    derivedPaths?: string[];
  }

  interface Payload {
    text?: string;
    isError?: boolean;
    isReasoning?: boolean;
  }

  interface Reply {
    payload: Payload;
    kind: string;
    runId?: string;
    sessionKey?: string;
  }

  interface SkillCommand {
    name: string;
    skillName: string;
    skillFile?: string;
    promptTemplate?: string;
    sourceFilePath?: string;
  }

  type Hook<Event, Result> = (event: Event, context: Context) => Promise<Result | undefined> | Result | undefined;

  interface Hooks {
    before_agent_reply: Hook<{ cleanedBody: string }, { handled: true; reply: Payload }>;
    before_agent_run: Hook<
      { prompt: string; systemPrompt?: string },
      { outcome: "pass" } | { outcome: "block"; reason: string; message: string }
    >;
    before_tool_call: Hook<ToolCall, { block: true; blockReason: string }>;
    reply_payload_sending: Hook<Reply, { payload: Payload }>;
  }

  interface Api {
    rootDir: string;
    logger: { warn(message: string): void };
    runtime: {
      config: { current(): object };
      state: { resolveStateDir(): string };
      agent: {
        resolveAgentDir(config: object, agentId: string): string;
        resolveAgentWorkspaceDir(config: object, agentId: string): string;
        session: { getSessionEntry(session: { agentId: string; sessionKey: string }): object | undefined };
      };
      sandbox: {
        resolveWorkspaceAuthority(session: { config: object; agentId: string; sessionKey: string }): {
          sandboxed: boolean;
        };
      };
    };
    on<Name extends keyof Hooks>(
      name: Name,
      hook: Hooks[Name],
      options?: { priority?: number; timeoutMs?: number },
    ): void;
    registerTextTransforms(transforms: {
      input: { from: RegExp; to: (match: string, offset: number, text: string) => string }[];
    }): void;
  }
}

declare module "openclaw/plugin-sdk/command-auth-native" {
  export function resolveEffectiveAgentRuntime(run: object): string;
}

declare module "openclaw/plugin-sdk/skill-commands-runtime" {
  export function listSkillCommandsForWorkspace(scope: object): OpenClaw.SkillCommand[];
}
