program MissingUnit;
uses Absent;
begin
  FromAbsent;
end.
