import type { WriteKind } from "../database.js";
import type { SchemaObject } from "./schema.js";

const HEADER = /^create trigger (?:if not exists )?[\w.]+ (?:after |before )?(insert|update|delete) /;
const BODY = /^(?:of [\w,]+ )?on \w+ (?:for each row )?begin (.*);end$/;
const FIELD = String.raw`(?:new|old)\.\w+`;
const VALUE = String.raw`(?:${FIELD}|'delete'|null|(?:coalesce|ifnull)\(${FIELD},''\))`;
const INDEX_WRITE = new RegExp(
  String.raw`^insert into (\w+)\([\w,]+\)values\(${VALUE}(?:,${VALUE}){0,64}\)$|^delete from (\w+) where \w+=${FIELD}$`,
);
/** It can only stop the change. */
const CHECK =
  /^(?:of [\w,]+ )?on \w+ when new\.\w+ is not null and not exists\(select 1 from (\w+) where \w+=new\.\w+(?: and \w+=new\.\w+){0,8}\)begin select raise\(abort,'[\w ]*'\);end$/;
const COUNTER = /^update (\w+) set (revision)=\2\+1 where id=\d+$/;

const normalise = (sql: string): string =>
  sql
    .toLowerCase()
    .replace(/"(\w+)"/g, " $1 ")
    .replace(/\s+/g, " ")
    .replace(/ ?([(),;=+]) ?/g, "$1")
    .trim();

/** Whether it is an FTS5 table that can be written without running anything else. */
export function isPlainFullText(schema: SchemaObject[], name: string): boolean {
  const definition = (table: string): string =>
    schema.find(({ type, owner }) => type === "table" && owner === table)?.sql ?? "";
  const options = /^create virtual table (?:if not exists )?\w+ using fts5\(([\w\s,='.-]*)\)$/.exec(
    normalise(definition(name)),
  )?.[1];
  if (options === undefined) return false;
  const contents = [...options.matchAll(/(?:^|,)c(?:o|on|ont|onte|onten|ontent)?='?([^',]*)/g)];
  return (
    contents.every(([, table]) => !table || /^CREATE\s+TABLE\b/i.test(definition(table))) &&
    !schema.some(({ type, owner }) => (type === "trigger" || type === "view") && owner.startsWith(`${name}_`))
  );
}

/**
 * A trigger is code that the database's writer chose. We let it run only if all that it does is keep a full-text index
 * in step or count a revision. Gives the indexes that the table's triggers write, and the first trigger that does more.
 */
export function examineTriggers(
  schema: SchemaObject[],
  table: string,
  changes: WriteKind[],
): { indexes: string[]; unsafe?: string } {
  const triggersOn = (name: string): SchemaObject[] =>
    schema.filter(({ type, owner }) => type === "trigger" && owner === name);
  const indexes: string[] = [];
  const isHarmless = (statement: string): boolean => {
    const counter = COUNTER.exec(statement)?.[1];
    if (counter) return triggersOn(counter).length === 0;
    const index = INDEX_WRITE.exec(statement)?.slice(1).find(Boolean);
    if (index) indexes.push(index);
    return index !== undefined && isPlainFullText(schema, index);
  };
  const unsafe = triggersOn(table).find((trigger) => {
    const sql = normalise(trigger.sql);
    const header = HEADER.exec(sql);
    if (header && !changes.includes(header[1] as WriteKind)) return false;
    const checked = header && CHECK.exec(sql.slice(header[0].length))?.[1];
    if (checked) return !schema.some(({ owner, sql }) => owner === checked && /^CREATE\s+TABLE\b/i.test(sql));
    const body = header && BODY.exec(sql.slice(header[0].length))?.[1];
    return !body?.split(";").every(isHarmless);
  });
  return { indexes, unsafe: unsafe?.name };
}
