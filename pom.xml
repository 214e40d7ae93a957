<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.simdjsonarrow</groupId>
  <artifactId>simdjson-arrow-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>simdjson-arrow</name>
  <description>NDJSON to and from Apache Arrow, for Java, Spark and Flink</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>core</module>
    <module>spark-connector</module>
    <module>flink-connector</module>
    <module>benchmarks</module>
    <module>integration-tests</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- The build needs JDK 25, but Spark 3.5 to 4.1 and Flink 1.20 run on 17, so the jars must too. -->
    <maven.compiler.release>17</maven.compiler.release>

    <arrow.version>20.0.0</arrow.version>
    <aws.version>2.61.10</aws.version>
    <duckdb.version>2.0.1.0</duckdb.version>
    <flink.version>2.3.0</flink.version>
    <flink.oldest.version>1.20.3</flink.oldest.version>
    <!-- The Hadoop inside spark.version. -->
    <s3a.version>3.5.0</s3a.version>
    <simdjson-java.version>0.4.0</simdjson-java.version>
    <spark.version>4.3.0</spark.version>

    <!-- What only a repository needs. It is apart from the jars that users copy with a wildcard. -->
    <published.directory>${project.build.directory}/published</published.directory>
    <!-- A folder of *.ndjson.gz files for tests and benchmarks, which use generated data without one. -->
    <corpus/>
    <!-- Failsafe does not heed -DskipTests by itself. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
    <!-- What Arrow Java needs, and the module that turns the vector kernels on. -->
    <arrow.flags>--add-opens=java.base/java.nio=ALL-UNNAMED</arrow.flags>
    <jvm.flags>${arrow.flags} --add-modules=jdk.incubator.vector</jvm.flags>
    <!-- What Spark's launcher opens, for a JVM that embeds Spark. -->
    <spark.flags>${jvm.flags} --add-opens=java.base/java.lang=ALL-UNNAMED
      --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</spark.flags>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.github.simdjsonarrow</nullaway>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
        <scope>test</scope>
        <exclusions>
          <!-- Each module keeps the version that its host has. -->
          <exclusion>
            <groupId>org.slf4j</groupId>
            <artifactId>slf4j-api</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <!-- A published module lists the next four in this order. They run only in "install", so no other build waits. -->
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.5.0</version>
          <executions>
            <execution>
              <phase>install</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
              <configuration>
                <outputDirectory>${published.directory}</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <executions>
            <execution>
              <phase>install</phase>
              <goals>
                <goal>jar</goal>
              </goals>
              <configuration>
                <jarOutputDirectory>${published.directory}</jarOutputDirectory>
                <excludePackageNames>*.internal:*.internal.*:*.cli:*.spark.*:*.flink.*</excludePackageNames>
                <doclint>none</doclint>
                <quiet>true</quiet>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>flatten-maven-plugin</artifactId>
          <version>1.10.2</version>
          <executions>
            <execution>
              <phase>install</phase>
              <goals>
                <goal>flatten</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <outputDirectory>${published.directory}</outputDirectory>
            <flattenedPomFilename>pom.xml</flattenedPomFilename>
            <pomElements>
              <name>resolve</name>
              <description>resolve</description>
              <profiles>remove</profiles>
            </pomElements>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
          <executions>
            <!-- Maven's own execution would come first. -->
            <execution>
              <id>default-install</id>
              <phase>none</phase>
            </execution>
            <execution>
              <id>publish</id>
              <phase>install</phase>
              <goals>
                <goal>install</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.8.1</version>
          <!-- The demos. A profile cannot leave modules out, so a second Maven builds only those that one needs. -->
          <executions>
            <execution>
              <id>build-demo</id>
              <inherited>false</inherited>
              <phase>validate</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <executable>${maven.home}/bin/mvn</executable>
                <arguments>
                  <argument>--quiet</argument>
                  <argument>--batch-mode</argument>
                  <argument>--also-make</argument>
                  <argument>--projects=benchmarks/${demo.host}</argument>
                  <argument>-Pclass-paths</argument>
                  <argument>-Dunchecked</argument>
                  <argument>-Dmaven.repo.local=${settings.localRepository}</argument>
                  <argument>compile</argument>
                </arguments>
              </configuration>
            </execution>
            <execution>
              <id>run-demo</id>
              <inherited>false</inherited>
              <phase>validate</phase>
              <goals>
                <goal>java</goal>
              </goals>
              <configuration>
                <mainClass>io.github.simdjsonarrow.benchmarks.DemoLauncher</mainClass>
                <commandlineArgs>${demo.host}</commandlineArgs>
                <additionalClasspathElements>
                  <element>${project.basedir}/benchmarks/harness/target/classes</element>
                </additionalClasspathElements>
                <systemProperties>
                  <systemProperty>
                    <key>benchmarks.home</key>
                    <value>${project.basedir}/benchmarks</value>
                  </systemProperty>
                </systemProperties>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.9.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.7.0</version>
          <configuration>
            <argLine>${jvm.flags}</argLine>
            <systemPropertyVariables>
              <corpus>${corpus}</corpus>
              <simdjsonarrow.bytesBeforeVectors>0</simdjsonarrow.bytesBeforeVectors>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.7.0</version>
          <configuration>
            <argLine>${jvm.flags}</argLine>
            <systemPropertyVariables>
              <corpus>${corpus}</corpus>
              <simdjsonarrow.bytesBeforeVectors>0</simdjsonarrow.bytesBeforeVectors>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The versions of the JDK and Maven, the formatter check, Error Prone and NullAway. -Dunchecked leaves them out for a quick build. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!unchecked</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireJavaVersion>
                      <version>25</version>
                    </requireJavaVersion>
                    <requireMavenVersion>
                      <version>3.10</version>
                    </requireMavenVersion>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:rawtypes,unchecked,-options</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.54.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} ${nullaway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pdemo [-Dinput=FILE] reads a file in an embedded Spark. -->
    <profile>
      <id>demo</id>
      <properties>
        <demo.host>spark</demo.host>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <inherited>false</inherited>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pdemo-flink [-Dinput=FILE] queries one on an embedded Flink. -->
    <profile>
      <id>demo-flink</id>
      <properties>
        <demo.host>flink</demo.host>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <inherited>false</inherited>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
