<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.simdjsonarrow</groupId>
    <artifactId>simdjson-arrow-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>simdjson-arrow-benchmarks</artifactId>
  <name>simdjson-arrow benchmarks</name>
  <packaging>pom</packaging>

  <!-- One module for each interface, so that each runs on its host's own class path. -->
  <modules>
    <module>store</module>
    <module>harness</module>
    <module>core</module>
    <module>spark</module>
    <module>flink</module>
  </modules>

  <profiles>
    <!-- Records each module's class path, so that its JVM can be started without Maven. -->
    <profile>
      <id>class-paths</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputFile>${project.build.directory}/class-path</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
